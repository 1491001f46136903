// What snapshots say, in the simulation's own units.
#pragma once

#include <cstdint>
#include <vector>

#include "protocol/motion/drift.hpp"
#include "protocol/motion/flash.hpp"
#include "protocol/motion/trajectory.hpp"

namespace volley::wire {

/// A client names this in its Hello.
constexpr std::uint16_t version = 1;

struct Pose {
  Seat seat = 0;
  Vec position;
  Vec step;
  Facing facing = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

struct Revision {
  LifeId id;
  /// It has either an origin or an anchor, and the wire carries only that one.
  Course course;
  BulletKindIndex kind = 0;
  Seat seat = 0;

  friend bool operator==(const Revision&, const Revision&) = default;
};

struct Removal {
  EntityId id;

  friend bool operator==(const Removal&, const Removal&) = default;
};

struct Death {
  LifeId id;
  Tick tick;

  friend bool operator==(const Death&, const Death&) = default;
};

struct Vitals {
  Seat seat = 0;
  bool occupied = false;
  std::uint16_t health = 0;
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;
  Team team = 0;
  bool invulnerable = false;

  friend bool operator==(const Vitals&, const Vitals&) = default;
};

/// The records of one datagram.
struct Snapshot {
  Tick tick;
  std::uint8_t completes = 0;
  std::vector<Pose> poses;
  std::vector<Launch> launches;
  std::vector<Death> deaths;
  std::vector<Vitals> vitals;
  std::vector<Revision> revisions;
  std::vector<EntityState> entities;
  std::vector<Removal> removals;
  std::vector<Flash> flashes;
};

}  // namespace volley::wire
