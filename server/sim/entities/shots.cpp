#include "server/sim/entities/shots.hpp"

#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::sim {
namespace {

// Null if the rules have meanwhile killed the shooter, or taken the weapon away.
Arm* arm_of(const World& world, const DueShots& due) {
  const Entity shooter = world.find_in_play(due.muzzle.source.owner);
  return shooter ? parts::Weapons::find(shooter, due.weapon) : nullptr;
}

void launch_shot(World& world, Rules& rules, const DueShots& due) {
  Arm* arm = arm_of(world, due);
  if (arm == nullptr) return;
  const Weapon& weapon = world.game.weapons[due.weapon];
  Pattern pattern = weapon.pattern;
  Muzzle muzzle = due.muzzle;
  if (const auto seat = muzzle.source.owner.seat) muzzle.seed = arm->seed(world.tick, *seat);
  muzzle.earlier_shots = arm->shots++;

  const bool is_allowed = rules.on_shot(world, pattern, muzzle);
  const bool has_fired = is_allowed && fire_pattern(world, pattern, muzzle);
  arm = arm_of(world, due);
  if (arm == nullptr) return;
  if (!has_fired) {
    ++(is_allowed ? arm->capped : arm->handling.cancelled);
    return;
  }
  arm->spend_round(weapon);
  if (weapon.handling.recoil != Fixed{})
    parts::Walking::push(world.find(muzzle.source.owner),
                         Vec{} - polar(weapon.handling.recoil, due.muzzle.aim));
}

}  // namespace

void launch_shots(World& world, Rules& rules) {
  for (const DueShots& due : world.scratch.shots) {
    for (int shot = 0; shot < due.count; ++shot) launch_shot(world, rules, due);
  }
  world.scratch.shots.clear();
}

}  // namespace volley::sim
