// A client's own state on the wire. It has a fixed place in a finished datagram, so that one which
// is encoded for a whole room needs only patching for each client.
#pragma once

#include <span>

#include "protocol/schema/packets_generated.h"
#include "protocol/wire/records.hpp"

namespace volley::wire {

/// Which parts of an own state a datagram has a place for, beyond what its frame holds.
struct OwnShape {
  bool has_dash = false;
  bool has_boost = false;
  std::size_t more_arms = 0;

  void widen_for(const Own& own);
  [[nodiscard]] std::size_t bytes() const;
};

/// The packet's shape must have been widened for it.
void stamp_own(std::span<std::uint8_t> payload, const Own& own);

/// For a packet that has a frame. False if it names more than the packet or the game has.
[[nodiscard]] bool unpack_own(const fb::ServerPacket& packet, std::size_t weapons,
                              std::optional<Own>& out);

}  // namespace volley::wire
