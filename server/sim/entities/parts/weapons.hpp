// Lets an entity carry weapons. Its player or its `Tactics` pulls the triggers.
#pragma once

#include "server/sim/bullets/patterns.hpp"
#include "server/sim/entities/holster.hpp"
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

  /// False if the entity has the weapon already, or has no room for it.
  [[nodiscard]] static bool can_give(const Game& game, Entity entity, WeaponIndex weapon) {
    const Arms& arms = entity.get<State>();
    return std::ranges::count(arms, weapon, &Arm::weapon) == 0 &&
           (!arms.full() || replaced_by(game, arms, weapon));
  }

  /// Adds the weapon, or puts it in place of the one in its slot. Returns `can_give`.
  static bool give(const World& world, Entity entity, WeaponIndex weapon) {
    if (!can_give(world.game, entity, weapon)) return false;
    Arms& arms = entity.get<State>();
    while (const auto replaced = replaced_by(world.game, arms, weapon))
      take(world, entity, *replaced);
    const FireRate rate = rate_of(world, entity, weapon);
    const std::int64_t ticks = entity.get<Holster>().ticks_left(weapon, world.tick);
    const auto cooldown = std::min<std::int64_t>(ticks * rate.shots, rate.ticks);
    arms.push_back({.trigger = {static_cast<std::int32_t>(cooldown)}, .weapon = weapon});
    return true;
  }

  /// Returns false if the entity does not have the weapon.
  static bool take(const World& world, Entity entity, WeaponIndex weapon) {
    Arms& arms = entity.get<State>();
    const Arm* arm = std::ranges::find(arms, weapon, &Arm::weapon);
    if (arm == arms.end()) return false;
    const std::int32_t per_tick = std::max(rate_of(world, entity, weapon).shots, 1);
    entity.get<Holster>().put(weapon, (arm->trigger.cooldown + per_tick - 1) / per_tick,
                              world.tick);
    return arms.erase_if([weapon](const Arm& one) { return one.weapon == weapon; });
  }

  /// Runs one tick of each of the entity's weapons. `is_held(weapon)` says whether its trigger is
  /// down.
  template <class IsHeld>
  static void run(World& world, Entity entity, const Shooter& shooter, IsHeld is_held) {
    for (Arm& arm : entity.get<State>()) {
      const Weapon& weapon = world.game.weapons[arm.weapon];
      const FireRate rate = rate_of(world, entity, arm.weapon);
      arm.held = is_held(weapon);
      if (arm.held && arm.trigger.is_ready(rate)) {
        fire(world, entity, arm, rate, shooter);
      } else {
        arm.trigger.advance(rate, false);
      }
    }
  }

  void shape(EntityKind& kind) const override { kind.weapons = first_; }
  void add_columns(EntityPool& pool) const override {
    pool.add_column<State>();
    pool.add_column<Holster>();
  }
  void on_spawn(World& /*world*/, Entity entity) const override {
    for (const WeaponIndex weapon : entity.kind().weapons)
      entity.get<State>().push_back({.weapon = weapon});
  }

 private:
  static FireRate rate_of(const World& world, Entity entity, WeaponIndex weapon) {
    return world.game.weapons[weapon].rate_times(Stats::of(entity).rate);
  }

  // Returns a held weapon that has the same slot, or nullopt.
  static std::optional<WeaponIndex> replaced_by(const Game& game, const Arms& arms,
                                                WeaponIndex weapon) {
    const int slot = game.weapons[weapon].slot;
    for (const Arm& arm : arms) {
      if (slot != 0 && game.weapons[arm.weapon].slot == slot) return arm.weapon;
    }
    return std::nullopt;
  }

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
