// The definition of a kind of entity. Everything in a room but a bullet is an entity, and its kind
// is a list of parts.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "protocol/motion/allegiance.hpp"
#include "protocol/motion/field.hpp"
#include "protocol/motion/shape.hpp"
#include "protocol/motion/walk.hpp"
#include "protocol/motion/weapon.hpp"
#include "server/pool/limits.hpp"
#include "server/sim/definitions/modifiers.hpp"
#include "server/sim/definitions/scripting.hpp"

namespace volley::sim {

class Part;

/// An index into `Game::entities`. The wire uses the same numbers, and has none for the players'.
using KindIndex = std::uint16_t;

/// Which table of the game file a kind is from. That decides its parts, and what Lua, the metrics
/// and clients call it. The simulation itself goes by the parts.
enum class Preset : std::uint8_t { enemy, pickup, entity, player };

[[nodiscard]] constexpr std::string_view name_of(Preset preset) {
  return std::array{"enemy", "pickup", "entity", "player"}[static_cast<std::size_t>(preset)];
}

/// What a class of player has besides the parts of its kind.
struct PlayerRules {
  std::int32_t respawn_ticks = 1;
  /// How long a player who has just joined cannot be hurt, unless they fire.
  std::int32_t protection_ticks = 0;
  Fixed acceleration;  // As in `Gait`.
  DashRules dash;
  /// Whether weapons and modifiers that were picked up outlast a death.
  bool keeps_pickups = false;
};

struct EntityKind {
  std::string name;
  Preset preset = Preset::enemy;
  Fixed radius;  // Of a box, half of its longer side.
  Vec half;      // Half of the size of a box. Zero for a circle.
  pool::Limits pool;
  Scripting script;
  std::vector<std::shared_ptr<const Part>> parts;
  std::vector<FieldDefinition> fields;
  std::string data;  // For clients: a JSON object, or empty.
  PlayerRules player;

  // The parts set these, for the code that is no part.
  Allegiance allegiance;
  Health full_health = 0;  // 0 for a kind that cannot be hit.
  Fixed speed;             // On foot, per tick.
  Drag drag;
  Blocks blocks;
  bool is_player = false;
  bool is_picked_up = false;
  bool is_sensor = false;
  bool finds_paths = false;
  bool chases = false;
  bool is_stopped_by_walls = false;
  bool spawns_anywhere = false;
  std::vector<WeaponIndex> weapons;  // That each life starts with.

  [[nodiscard]] bool is_target() const { return full_health > 0; }

  [[nodiscard]] bool is_box() const { return half != Vec{}; }
  [[nodiscard]] Shape shape() const { return is_box() ? Shape{.half = half} : Shape{radius}; }
  /// A blocker reaches a little further, since it stops a body just short of itself.
  [[nodiscard]] Shape touching_shape() const {
    return shape().grown(Fixed::units(blocks.bodies ? 1 : 0));
  }
  [[nodiscard]] Gait gait() const { return {speed, player.acceleration, drag, player.dash}; }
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
