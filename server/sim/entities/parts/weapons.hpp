// Lets an entity carry weapons. Its player or its `Tactics` pulls the triggers.
#pragma once

#include "server/sim/bullets/patterns.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/stats.hpp"

namespace volley::sim::parts {

class Weapons : public Part {
 public:
  using State = Arms;

  /// What a `Muzzle` gets from whoever pulls the triggers, rather than from the entity.
  struct Shooter {
    PoolIndex pool = 0;
    std::optional<Vec> point;
    std::uint8_t reach = Intent::full_reach;
    std::uint8_t rewind_ticks = 0;
  };

  explicit Weapons(PartParameters& read) : first_(read.weapons("weapon", "weapons")) {}

  /// Adds the weapon, or puts it in place of the one in its slot. Returns false, with nothing
  /// changed, if the weapon is among them already or there is no room for it.
  static bool give(const Game& game, Arms& arms, WeaponIndex weapon) {
    if (std::ranges::count(arms, weapon, &Arm::weapon) > 0) return false;
    const int slot = game.weapons[weapon].slot;
    arms.erase_if(
        [&](const Arm& arm) { return slot != 0 && game.weapons[arm.weapon].slot == slot; });
    if (arms.full()) return false;
    arms.push_back({.weapon = weapon});
    return true;
  }

  /// Runs one tick of each of the entity's weapons. `is_held(weapon)` says whether its trigger is
  /// down.
  template <class IsHeld>
  static void run(World& world, Entity entity, const Shooter& shooter, IsHeld is_held) {
    for (Arm& arm : entity.get<State>()) {
      const Weapon& weapon = world.game.weapons[arm.weapon];
      const FireRate rate = weapon.rate_times(Stats::of(entity).rate);
      arm.held = is_held(weapon);
      if (arm.held && arm.trigger.is_ready(rate)) {
        fire(world, entity, arm, rate, shooter);
      } else {
        arm.trigger.advance(rate, false);
      }
    }
  }

  void shape(EntityKind& kind) const override { kind.weapons = first_; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& /*world*/, Entity entity) const override {
    for (const WeaponIndex weapon : entity.kind().weapons)
      entity.get<State>().push_back({.weapon = weapon});
  }

 private:
  static void fire(World& world, Entity entity, Arm& arm, FireRate rate, const Shooter& shooter) {
    const Pattern& pattern = world.game.weapons[arm.weapon].pattern;
    const Modifiers& stats = Stats::of(entity);
    Muzzle muzzle{.pool = shooter.pool,
                  .source = {.owner = entity.ref(),
                             .damage = stats.damage,
                             .weapon = arm.weapon,
                             .rewind_ticks = shooter.rewind_ticks},
                  .origin = entity.position(),
                  .aim = entity.aim(),
                  .point = shooter.point,
                  .reach = shooter.reach,
                  .extra_pellets = stats.pellets};
    const bool has_aim = take_aim(world, pattern, muzzle);
    for (int shots = arm.trigger.advance(rate, has_aim); shots > 0; --shots) {
      if (const auto seat = muzzle.source.owner.seat) muzzle.seed = arm.seed(world.tick, *seat);
      muzzle.earlier_shots = arm.shots++;
      if (!fire_pattern(world, pattern, muzzle)) ++arm.capped;
    }
  }

  std::vector<WeaponIndex> first_;
};

}  // namespace volley::sim::parts
