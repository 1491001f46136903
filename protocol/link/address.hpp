// An address, and the interface through which the link sends datagrams.
#pragma once

#include <cstdint>

#include "protocol/link/bytes.hpp"

namespace volley::link {

/// What carries a connection's datagrams.
enum class Transport : std::uint8_t { udp, websocket };

/// A WebSocket's is no IP address, but a number that no other connection has had.
struct Address {
  ByteArray<16> ip{};  // In network order. IPv4 uses the first four bytes.
  std::uint16_t port = 0;
  bool is_v6 = false;
  Transport transport = Transport::udp;

  friend bool operator==(const Address&, const Address&) = default;
};

/// The two ends of a server's exchange with a client. Replies must leave from the address that the
/// client wrote to, since it accepts no other.
struct Route {
  Address remote;
  Address local;  // `Address{}` if the socket has only one.
};

struct AddressHash {
  std::size_t operator()(const Address& address) const noexcept;
};

/// A socket, or a simulated network. `send` copies the datagram.
class DatagramSink {
 public:
  virtual ~DatagramSink() = default;
  virtual void send(const Address& to, Bytes datagram) = 0;
  /// Sends from one of the socket's several addresses. An `Address{}` leaves the choice to it.
  virtual void send_from(const Address& /*local*/, const Address& to, Bytes datagram) {
    send(to, datagram);
  }
};

}  // namespace volley::link
