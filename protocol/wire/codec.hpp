// The one place where records are packed into the schema's structs and unpacked again.
#pragma once

#include <optional>

#include "protocol/motion/intent.hpp"
#include "protocol/schema/packets_generated.h"
#include "protocol/wire/records.hpp"

namespace volley::wire {

/// What the ids and ages in a datagram are relative to.
struct Frame {
  Tick tick;
  LifeId id_base;
};

/// A record can name an id that is less than this far from the frame's base.
constexpr std::int32_t id_reach = 1 << 19;

/// Made from the game's definitions, which both ends have.
class Codec {
 public:
  Codec(const Arena& arena, int seats, int bullet_kinds);

  [[nodiscard]] fb::Pose pack(const Pose& pose) const;
  [[nodiscard]] fb::FullLaunch pack(const Launch& launch, Frame frame) const;
  [[nodiscard]] static fb::Death pack(const Death& death, Frame frame);
  [[nodiscard]] static fb::Vitals pack(const Vitals& vitals);
  [[nodiscard]] static fb::Intent pack(const Intent& intent);

  /// Nothing unless unpacking would give back exactly this launch. `next_id` follows the id of the
  /// datagram's last short launch.
  [[nodiscard]] std::optional<fb::ShortLaunch> pack_short(const Launch& launch, const Pose& shooter,
                                                          Tick now, LifeId next_id) const;

  /// Unpacks a packet that has a frame. False if a record names a seat, kind or place that the game
  /// does not have.
  [[nodiscard]] bool unpack(const fb::ServerPacket& packet, Snapshot& out) const;
  [[nodiscard]] static Intent unpack(const fb::Intent& intent);

 private:
  [[nodiscard]] Vec from_lattice(std::int32_t x, std::int32_t y) const;
  [[nodiscard]] std::int32_t to_lattice(Fixed length) const;
  [[nodiscard]] Pose unpack(const fb::Pose& pose) const;
  [[nodiscard]] Launch unpack(const fb::FullLaunch& launch, Frame frame) const;
  [[nodiscard]] bool unpack_short_launches(const fb::ServerPacket& packet, Frame frame,
                                           Snapshot& out) const;
  [[nodiscard]] bool is_possible(const Snapshot& snapshot) const;

  Arena arena_;
  int seats_;
  int bullet_kinds_;
  int seat_bits_;
  int kind_bits_;
};

}  // namespace volley::wire
