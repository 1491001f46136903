// A client with a UDP socket of its own, which it polls and never waits on.
#pragma once

#include <memory>

#include "client_stub/library/client.hpp"

namespace volley::client {

/// What any number of sockets share. It must outlive them.
class Network {
 public:
  Network();
  ~Network();

 private:
  friend class UdpClient;
  struct State;
  std::unique_ptr<State> state_;
};

class UdpClient {
 public:
  /// Throws std::runtime_error if there is no socket to be had.
  UdpClient(Network& network, link::ConnectToken token, link::Time now);
  ~UdpClient();

  /// Takes in what has arrived, then sends what is due.
  void poll(link::Time now);

  [[nodiscard]] Client& client() { return client_; }
  [[nodiscard]] const Client& client() const { return client_; }

 private:
  class Socket;
  std::unique_ptr<Socket> socket_;
  Client client_;
};

}  // namespace volley::client
