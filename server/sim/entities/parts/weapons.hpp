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

  /// The `weapon` of an entity that is picked up is the one that it gives.
  explicit Weapons(PartParameters& read)
      : first_(read.weapons(read.is_pickup() ? "weapons" : "weapon", "weapons")) {}

  /// For any entity with `Stats`, armed or not.
  [[nodiscard]] static Source source_of(Entity entity) {
    // A neutral's bullets hit neutrals.
    const bool is_neutral = entity.allegiance().side == neutral_side;
    return {entity.ref(), Stats::of(entity).damage, is_neutral ? entity.id() : EntityId{}};
  }

  /// Returns null if the entity does not have the weapon.
  [[nodiscard]] static Arm* find(Entity entity, WeaponIndex weapon) {
    Arms& arms = entity.get<State>();
    Arm* arm = std::ranges::find(arms, weapon, &Arm::weapon);
    return arm != arms.end() ? arm : nullptr;
  }

  /// False if the entity has the weapon already, or has no room for it.
  [[nodiscard]] static bool can_give(const Game& game, Entity entity, WeaponIndex weapon) {
    const Arms& arms = entity.get<State>();
    return std::ranges::count(arms, weapon, &Arm::weapon) == 0 &&
           (!arms.full() || replaced_by(game, arms, weapon));
  }

  /// Adds the weapon, or puts it in place of the one in its slot. Returns `can_give`.
  static bool give(const World& world, Entity entity, WeaponIndex weapon) {
    if (!can_give(world.game, entity, weapon)) return false;
    entity.pool().has_had.weapon = true;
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
    const Arm* arm = find(entity, weapon);
    if (arm == nullptr) return false;
    const std::int32_t per_tick = std::max(rate_of(world, entity, weapon).shots, 1);
    entity.get<Holster>().put(weapon, (arm->trigger.cooldown + per_tick - 1) / per_tick,
                              world.tick);
    return entity.get<State>().erase_if([weapon](const Arm& one) { return one.weapon == weapon; });
  }

  /// Runs one tick of each of the entity's weapons, and adds to `world.scratch.shots`.
  /// `grip_on(weapon)` returns the `Grip`.
  template <class GripOn>
  static void run(World& world, Entity entity, const Shooter& shooter, GripOn grip_on) {
    for (Arm& arm : entity.get<State>()) {
      const Weapon& weapon = world.game.weapons[arm.weapon];
      const FireRate rate = rate_of(world, entity, arm.weapon);
      if (arm.prepare(weapon, rate, grip_on(weapon))) {
        fire(world, entity, arm, rate, shooter);
      } else {
        std::ignore = arm.advance(weapon, rate, false);
      }
    }
  }

  void shape(EntityKind& kind) const override { kind.weapons = first_; }
  void add_columns(EntityPool& pool) const override {
    pool.add_column<State>();
    pool.add_column<Holster>();
  }
  void on_spawn(World& /*world*/, Entity entity) const override {
    entity.pool().has_had.weapon |= !entity.kind().weapons.empty();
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
    const Weapon& weapon = world.game.weapons[arm.weapon];

    Muzzle muzzle{.pool = shooter.pool,
                  .source = source_of(entity),
                  .origin = entity.position(),
                  .aim = entity.aim(),
                  .point = shooter.point,
                  .reach = shooter.reach,
                  .extra_pellets = Stats::of(entity).pellets};
    muzzle.source.weapon = arm.weapon;
    muzzle.source.rewind_ticks = shooter.rewind_ticks;
    const int shots = arm.advance(weapon, rate, take_aim(world, weapon.pattern, muzzle));
    if (shots > 0) world.scratch.shots.push_back({muzzle, arm.weapon, shots});
  }

  std::vector<WeaponIndex> first_;
};

}  // namespace volley::sim::parts
