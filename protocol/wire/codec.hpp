// Converts snapshot records to and from the schema's packed structs, and unpacks a datagram of
// either form.
#pragma once

#include <optional>

#include "protocol/motion/intent.hpp"
#include "protocol/schema/packets_generated.h"
#include "protocol/wire/compact.hpp"

namespace volley::wire {

/// A record's id must be less than this far from the frame's `id_base`.
constexpr std::int32_t id_reach = 1 << 19;

/// A run of consecutive pellets from one shot.
struct Run {
  Launch first;
  std::uint8_t count = 1;

  /// Whether the launch must be sent as a run: it has several pellets, or less than full reach.
  [[nodiscard]] static bool suits(const Launch& launch) {
    return launch.fan.pellets > 1 || launch.reach != Intent::full_reach;
  }
  /// Returns the launch of the pellet that is `index` after the first.
  [[nodiscard]] Launch at(int index) const;
};

/// A launch's short and medium encodings, where it fits them, packed except for the id.
struct PackedLaunch {
  LifeId id;
  fb::Brief brief;
  fb::MediumLaunch medium;
  Seat seat = 0;
  bool has_brief = false;
  bool has_medium = false;
};

class Codec {
 public:
  explicit Codec(GameLayout game);

  [[nodiscard]] const CompactLayout& compact_layout() const { return game_; }

  [[nodiscard]] fb::Pose pack(const Pose& pose) const;
  [[nodiscard]] fb::FullLaunch pack(const Launch& launch, Frame frame) const;
  [[nodiscard]] fb::Shot pack(const Run& run, Frame frame) const;
  [[nodiscard]] fb::Revision pack(const Revision& revision, Frame frame) const;
  [[nodiscard]] fb::Entity pack(const EntityState& entity, Frame frame) const;
  [[nodiscard]] fb::Flash pack(const Flash& flash, Frame frame) const;
  [[nodiscard]] static fb::Brief pack(const Death& death, Frame frame);
  [[nodiscard]] static fb::Removal pack(const Removal& removal, Frame frame);
  [[nodiscard]] static fb::BulletExit pack(const BulletExit& exit, Frame frame);
  [[nodiscard]] static fb::Removal pack(const EntityExit& exit, Frame frame);
  [[nodiscard]] static fb::Vitals pack(const Vitals& vitals, Frame frame);
  [[nodiscard]] static fb::Hit pack(const HitReport& hit, Frame frame);
  [[nodiscard]] static fb::Field pack(const Field& field, Frame frame);
  [[nodiscard]] static fb::Intent pack(const Intent& intent);

  /// An encoding is filled in only if it is lossless, and
  /// the short one only if `shooter` is not null.
  [[nodiscard]] PackedLaunch pack_short(const Launch& launch, const Pose* shooter, Tick now) const;
  /// Completes a short launch with the number of ids skipped since the previous one. Returns
  /// `nullopt` if that number does not fit.
  [[nodiscard]] std::optional<fb::Brief> with_id_gap(fb::Brief launch, std::int32_t skipped) const {
    const std::uint64_t gap = static_cast<std::uint32_t>(skipped);
    if (gap >> gap_bits_ != 0) return std::nullopt;
    return fb::Brief(launch.bits() | static_cast<std::uint32_t>(gap << (32 - gap_bits_)));
  }
  [[nodiscard]] std::int32_t medium_reach() const { return 1 << (medium_id_bits_ - 1); }
  /// Completes a medium launch, whose id must be within `medium_reach` of the base.
  [[nodiscard]] fb::MediumLaunch pack(const PackedLaunch& launch, Frame frame) const;

  /// Unpacks a packet that has a frame. Returns false if a record has a seat, kind or position that
  /// is invalid in this game.
  [[nodiscard]] bool unpack(const fb::ServerPacket& packet, Snapshot& out) const;
  [[nodiscard]] static Intent unpack(const fb::Intent& intent);
  /// Whether the game has the seat and the kinds that it names.
  [[nodiscard]] bool is_possible(const Attribution& by) const;

 private:
  [[nodiscard]] Vec from_lattice(std::int32_t x, std::int32_t y) const;
  [[nodiscard]] std::int32_t to_lattice(Fixed length) const;
  [[nodiscard]] std::uint16_t coordinate(Fixed length) const;
  [[nodiscard]] bool is_attached(const Revision& revision) const;

  [[nodiscard]] Pose unpack(const fb::Pose& pose) const;
  [[nodiscard]] Launch unpack(const fb::FullLaunch& launch, Frame frame) const;
  [[nodiscard]] Launch unpack(const fb::MediumLaunch& launch, Frame frame) const;
  [[nodiscard]] Revision unpack(const fb::Revision& revision, Frame frame) const;
  [[nodiscard]] EntityState unpack(const fb::Entity& entity, Frame frame) const;
  [[nodiscard]] Flash unpack(const fb::Flash& flash, Frame frame) const;

  [[nodiscard]] static Removal unpack(const fb::Removal& removal, Frame frame);
  [[nodiscard]] static Vitals unpack(const fb::Vitals& vitals, Frame frame);
  [[nodiscard]] static HitReport unpack(const fb::Hit& hit, Frame frame);
  [[nodiscard]] static bool unpack_fields(const fb::ServerPacket& packet, Snapshot& out);
  [[nodiscard]] bool unpack_plain(const fb::ServerPacket& packet, Frame frame, Snapshot& out) const;
  [[nodiscard]] bool unpack_briefs(const fb::ServerPacket& packet, Frame frame,
                                   Snapshot& out) const;
  [[nodiscard]] bool unpack_shots(const fb::ServerPacket& packet, Frame frame, Snapshot& out) const;
  [[nodiscard]] static bool unpack_teleports(const fb::ServerPacket& packet, Snapshot& out);
  [[nodiscard]] bool is_possible(const Snapshot& snapshot) const;
  [[nodiscard]] bool is_possible(const Own& own) const;

  CompactLayout game_;
  int seat_bits_;
  int kind_bits_;
  int short_kind_bits_;
  int gap_bits_;
  int owner_bits_;  // Wide enough for any seat, plus one value for enemies.
  int medium_id_bits_;
};

}  // namespace volley::wire
