// Encodes the state of a client's own player. It has a fixed position in a finished datagram, so a
// datagram encoded once for a whole room only needs patching ("stamping") for each client.
#pragma once

#include <span>

#include "protocol/schema/packets_generated.h"
#include "protocol/wire/records.hpp"

namespace volley::wire {

/// Which optional parts of `Own` a datagram reserves space for, beyond what its frame holds.
struct OwnShape {
  bool has_dash = false;
  bool has_boost = false;
  bool has_build = false;
  std::size_t more_arms = 0;
  std::size_t handled_arms = 0;  // Up to the last whose `HandlingState` is not the default.

  void widen_for(const Own& own);
  [[nodiscard]] std::size_t bytes() const;
};

/// Writes `own` into a finished packet, whose `OwnShape` must have been widened for it.
void stamp_own(std::span<std::uint8_t> payload, const Own& own);

/// Reads the own state from a packet that has a frame. Returns false if it refers to weapons that
/// the packet or the game lacks, or has a value out of range.
[[nodiscard]] bool unpack_own(const fb::ServerPacket& packet, std::size_t weapons,
                              std::optional<Own>& out);

}  // namespace volley::wire
