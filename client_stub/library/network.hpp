// What a session needs of the program around it: sockets, and connect tokens.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <variant>

#include "client_stub/library/ending.hpp"

namespace volley::client {

/// Carries datagrams, and never blocks. Each connection has its own.
class Socket {
 public:
  struct Arrival {
    link::Address from;
    link::Bytes datagram;  // Valid until the next call.
  };

  virtual ~Socket() = default;
  virtual void send(const link::Address& to, link::Bytes datagram, link::Time now) = 0;
  [[nodiscard]] virtual std::optional<Arrival> receive(link::Time now) = 0;
};

/// Why a session has ended, or has no token.
struct Failure {
  Ending ending = Ending::left;
  std::string message;                  // Human-readable.
  std::optional<link::Address> server;  // The address of the connection that failed, if any.
};

class Network {
 public:
  using Opened = std::variant<std::unique_ptr<Socket>, Failure>;

  virtual ~Network() = default;
  /// Opens a socket for reaching any of a token's servers.
  [[nodiscard]] virtual Opened open(std::span<const link::Address> servers) = 0;
};

class TokenSource {
 public:
  using Answer = std::variant<link::ConnectToken, Failure>;

  virtual ~TokenSource() = default;
  /// Asks for a new token, for the same room and player as the first. It must not block.
  virtual void request() = 0;
  /// Returns each request's answer once, or `nullopt` while there is none.
  [[nodiscard]] virtual std::optional<Answer> poll() = 0;
};

}  // namespace volley::client
