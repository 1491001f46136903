// What snapshots say, in the simulation's own units.
#pragma once

#include <cstdint>
#include <vector>

#include "protocol/motion/trajectory.hpp"

namespace volley::wire {

/// A client names this in its Hello.
constexpr std::uint16_t version = 1;

struct Pose {
  Seat seat = 0;
  Vec position;
  Vec step;
  std::uint8_t facing = 0;  // The high byte of the aim.

  friend bool operator==(const Pose&, const Pose&) = default;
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
};

}  // namespace volley::wire
