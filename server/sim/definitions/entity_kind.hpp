// The definition of a kind of entity. Everything in a room but a bullet is an entity, and its kind
// is a list of parts.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "protocol/motion/weapon.hpp"
#include "server/pool/limits.hpp"
#include "server/sim/definitions/allegiance.hpp"
#include "server/sim/definitions/modifiers.hpp"
#include "server/sim/definitions/scripting.hpp"

namespace volley::sim {

class Part;

/// An index into `Game::entities`. The wire uses the same numbers, and has none for the players'.
using KindIndex = std::uint16_t;

/// Which table of the game file a kind is from. That decides its parts, and what Lua, the metrics
/// and clients call it. The simulation itself goes by the parts.
enum class Preset : std::uint8_t { enemy, pickup, player };

[[nodiscard]] constexpr std::string_view name_of(Preset preset) {
  return std::array{"enemy", "pickup", "player"}[static_cast<std::size_t>(preset)];
}

struct EntityKind {
  std::string name;
  Preset preset = Preset::enemy;
  Fixed radius;
  pool::Limits pool;
  Scripting script;
  std::vector<std::shared_ptr<const Part>> parts;

  // The parts set these, for the code that is no part.
  Allegiance allegiance;
  Health full_health = 0;  // 0 for a kind that cannot be hit.
  Fixed speed;             // On foot, per tick.
  bool is_player = false;
  bool is_stopped_by_walls = false;
  bool spawns_anywhere = false;
  std::vector<WeaponIndex> weapons;  // That each life starts with.

  [[nodiscard]] bool is_target() const { return full_health > 0; }

  /// The radius that must be clear of walls. For a kind that they do not stop, only its centre.
  [[nodiscard]] Fixed wall_radius() const { return is_stopped_by_walls ? radius : Fixed{}; }

  /// Null if the kind lacks that part.
  template <class Type>
  [[nodiscard]] const Type* find_part() const {
    for (const auto& part : parts) {
      if (const auto* found = dynamic_cast<const Type*>(part.get())) return found;
    }
    return nullptr;
  }
};

}  // namespace volley::sim
