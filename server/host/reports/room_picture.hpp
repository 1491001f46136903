// A copy of where everything in a room is, for the inspector's picture.
#pragma once

#include "server/sim/world.hpp"

namespace volley::host {

struct RoomPicture {
  /// Beyond this many, an even sample of the bullets is drawn.
  static constexpr std::size_t max_bullets = 4096;

  /// One circle to draw.
  struct Mark {
    Vec position;
    Fixed radius;
    Seat seat = no_seat;  // The player's seat, or that of the bullet's owner.
    Angle aim;
  };

  Arena arena;
  Tick tick;
  std::size_t bullet_count = 0;
  std::vector<Mark> players;
  std::vector<Mark> enemies;
  std::vector<Mark> pickups;
  std::vector<Mark> entities;  // The others that block nothing.
  std::vector<Box> blockers;
  std::vector<Mark> bullets;
};

[[nodiscard]] RoomPicture picture_of_room(const sim::World& world);

}  // namespace volley::host
