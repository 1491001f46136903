// The game as the server describes it on joining, so that a client needs no game files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/trajectory.hpp"
#include "protocol/motion/walk.hpp"

namespace volley::fb {
struct Welcome;
}

namespace volley::client {

struct BulletKind {
  std::string name;
  Ballistics ballistics;
  Fixed radius;
};

struct Definitions {
  std::string game;
  std::string room;
  Seat own_seat = 0;
  int seats = 0;
  int tick_rate = 0;
  int snapshot_rate = 0;
  Arena arena;
  Build player;
  std::uint16_t full_health = 0;
  std::vector<BulletKind> bullet_kinds;
};

/// Nothing if a value is one that no game can have.
[[nodiscard]] std::optional<Definitions> read_welcome(const fb::Welcome& welcome);

}  // namespace volley::client
