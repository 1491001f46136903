// A UDP address, and the interface through which the link sends datagrams.
#pragma once

#include <cstdint>

#include "protocol/link/bytes.hpp"

namespace volley::link {

struct Address {
  ByteArray<16> ip{};  // In network order. IPv4 uses the first four bytes.
  std::uint16_t port = 0;
  bool is_v6 = false;

  friend bool operator==(const Address&, const Address&) = default;
};

struct AddressHash {
  std::size_t operator()(const Address& address) const noexcept;
};

/// A socket, or a simulated network. `send` copies the datagram.
class DatagramSink {
 public:
  virtual ~DatagramSink() = default;
  virtual void send(const Address& to, Bytes datagram) = 0;
};

}  // namespace volley::link
