#include "server/sim/entities/weapons.hpp"

namespace volley::sim {

bool give_weapon(const Game& game, Actor& actor, WeaponIndex weapon) {
  if (std::ranges::count(actor.arms, weapon, &Arm::weapon) > 0) return false;
  const int slot = game.weapons[weapon].slot;
  actor.arms.erase_if(
      [&](const Arm& arm) { return slot != 0 && game.weapons[arm.weapon].slot == slot; });
  if (actor.arms.full()) return false;
  actor.arms.push_back({.weapon = weapon});
  return true;
}

void work_weapon(World& world, const Actor& actor, Arm& arm, bool held, const Muzzle& muzzle) {
  const Weapon& weapon = world.game.weapons[arm.weapon];
  const FireRate rate = weapon.rate_times(actor.stats.rate);
  arm.held = held;
  if (!held || !arm.trigger.is_ready(rate)) {
    arm.trigger.advance(rate, false);
    return;
  }

  Muzzle loaded = muzzle;
  loaded.source.damage = actor.stats.damage;
  loaded.source.weapon = arm.weapon;
  loaded.extra_pellets = actor.stats.pellets;
  const bool has_aim = take_aim(world, weapon.pattern, loaded);
  for (int shots = arm.trigger.advance(rate, has_aim); shots > 0; --shots) {
    if (const auto seat = muzzle.source.owner.seat()) loaded.seed = arm.seed(world.tick, *seat);
    loaded.earlier_shots = arm.shots++;
    if (!fire_pattern(world, weapon.pattern, loaded)) ++arm.capped;
  }
}

}  // namespace volley::sim
