// What both forms of a datagram take as known to both ends.
#pragma once

#include "protocol/wire/records.hpp"

namespace volley::wire {

/// The base tick and id that the ages and ids in a datagram are relative to.
struct Frame {
  Tick tick;
  LifeId id_base;
};

/// The part of a game's definitions that decides how its records are encoded.
struct GameLayout {
  /// The usual values of one kind of entity.
  struct EntityKind {
    Fixed speed;
    std::uint16_t full_health = 0;
  };

  Arena arena;
  int seats = 0;
  std::vector<Ballistics> bullets;
  std::vector<EntityKind> entity_kinds;
  std::size_t weapons = 0;
  std::size_t classes = 1;
  std::size_t teams = 0;
  Fixed player_speed;  // Of the first class.
  Fixed tolerance;
};

/// The bits that an index below `count` needs.
[[nodiscard]] inline int bits_to_count(std::size_t count) {
  return static_cast<int>(std::bit_width(std::max<std::size_t>(count, 1) - 1));
}

}  // namespace volley::wire
