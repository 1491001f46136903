#include "server/sim/entities/parts/table.hpp"

#include "server/sim/entities/parts/blocking.hpp"
#include "server/sim/entities/parts/drift.hpp"
#include "server/sim/entities/parts/drops.hpp"
#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/health.hpp"
#include "server/sim/entities/parts/hostile.hpp"
#include "server/sim/entities/parts/lifetime.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/pickup.hpp"
#include "server/sim/entities/parts/player_control.hpp"
#include "server/sim/entities/parts/random_spawn.hpp"
#include "server/sim/entities/parts/sensor.hpp"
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

template <Preset... presets>
bool is_in(PartParameters& read) {
  return ((read.preset() == presets) || ...);
}

using enum Preset;

bool has_health(PartParameters& read) {
  return is_in<enemy, player>(read) || (is_in<entity>(read) && read.has("health"));
}
bool walks(PartParameters& read) { return read.walks(); }
bool decides(PartParameters& read) { return read.walks() && !is_in<player>(read); }
bool drifts(PartParameters& read) { return !read.walks(); }
bool is_pickup(PartParameters& read) { return read.is_pickup(); }
bool expires(PartParameters& read) { return is_in<entity>(read) && !read.is_pickup(); }

constexpr auto all_part_types = std::to_array<PartType>({
    {has_health, make_part<parts::Health>},
    {is_in<enemy>, make_part<parts::Hostile>},
    {is_in<entity>, make_part<parts::Ownership>},
    {is_in<enemy, pickup, entity, player>, make_part<parts::Fields>},
    {is_in<enemy, entity, player>, make_part<parts::Stats>},
    {is_in<player>, make_part<parts::PlayerControl>},
    {decides, make_part<parts::Tactics>},
    {walks, make_part<parts::Walking>},
    {drifts, make_part<parts::Drift>},
    {is_in<entity>, make_part<parts::Blocking>},
    {walks, make_part<parts::Weapons>},
    {is_in<enemy, entity>, make_part<parts::TouchDamage>},
    {is_in<entity>, make_part<parts::Sensor>},
    {is_in<enemy, entity>, make_part<parts::Drops>},
    {is_pickup, make_part<parts::Pickup>},
    {expires, make_part<parts::Lifetime>},
    {is_in<pickup, entity>, make_part<parts::RandomSpawn>},
});

}  // namespace

std::span<const PartType> part_types() { return all_part_types; }

}  // namespace volley::sim
