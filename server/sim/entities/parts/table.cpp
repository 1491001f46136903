#include "server/sim/entities/parts/table.hpp"

#include "server/sim/entities/parts/drift.hpp"
#include "server/sim/entities/parts/drops.hpp"
#include "server/sim/entities/parts/health.hpp"
#include "server/sim/entities/parts/hostile.hpp"
#include "server/sim/entities/parts/pickup.hpp"
#include "server/sim/entities/parts/player_control.hpp"
#include "server/sim/entities/parts/random_spawn.hpp"
#include "server/sim/entities/parts/stats.hpp"
#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/touch_damage.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::sim {
namespace {

template <class Type>
std::shared_ptr<const Part> make_part(PartParameters& read) {
  return std::make_shared<Type>(read);
}

}  // namespace

std::span<const PartType> part_types() {
  using enum Preset;
  static const std::vector<PartType> types{
      {{enemy, player}, make_part<parts::Health>}, {{enemy}, make_part<parts::Hostile>},
      {{enemy, player}, make_part<parts::Stats>},  {{player}, make_part<parts::PlayerControl>},
      {{enemy}, make_part<parts::Tactics>},        {{enemy, player}, make_part<parts::Walking>},
      {{pickup}, make_part<parts::Drift>},         {{enemy, player}, make_part<parts::Weapons>},
      {{enemy}, make_part<parts::TouchDamage>},    {{enemy}, make_part<parts::Drops>},
      {{pickup}, make_part<parts::Pickup>},        {{pickup}, make_part<parts::RandomSpawn>},
  };
  return types;
}

}  // namespace volley::sim
