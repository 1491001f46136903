// What a session needs of the program around it: sockets, and connect tokens.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "client_stub/library/ending.hpp"

namespace volley::client {

/// A UDP socket that never blocks. Each connection has its own.
class Socket {
 public:
  struct Arrival {
    link::Address from;
    link::Bytes datagram;  // Lasts until the next call.
  };

  virtual ~Socket() = default;
  virtual void send(const link::Address& to, link::Bytes datagram, link::Time now) = 0;
  [[nodiscard]] virtual std::optional<Arrival> receive(link::Time now) = 0;
};

class Network {
 public:
  virtual ~Network() = default;
  /// For talking to that address. Throws std::runtime_error if there is no socket to be had.
  [[nodiscard]] virtual std::unique_ptr<Socket> open(const link::Address& server) = 0;
};

/// Why a session has ended, or has no token.
struct Failure {
  Ending ending = Ending::left;
  std::string message;                  // For a person.
  std::optional<link::Address> server;  // Of the connection that failed, if one did.
};

class TokenSource {
 public:
  using Answer = std::variant<link::ConnectToken, Failure>;

  virtual ~TokenSource() = default;
  /// Asks for a new token, for the same room and player as the first. It must not block.
  virtual void request() = 0;
  /// Gives the answer to each request once, when there is one.
  [[nodiscard]] virtual std::optional<Answer> poll() = 0;
};

}  // namespace volley::client
