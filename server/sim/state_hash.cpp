#include "server/sim/state_hash.hpp"

namespace volley::sim {
namespace {

class Hasher {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  template <class Struct>
  void add_all(const pool::StructPool<Struct>& pool) {
    add(pool.size(), pool.caps().hard_cap());
    for (pool::Row row = 0; row < pool.size(); ++row) add(pool[row]);
  }

  [[nodiscard]] std::uint64_t result() const { return mix(hash_); }

 private:
  template <class Number>
    requires std::is_integral_v<Number>
  void add_one(Number number) {
    hash_ = mix(hash_ + 1) ^ static_cast<std::uint64_t>(number);
  }
  template <class Unit>
    requires requires(Unit unit) { unit.raw; }
  void add_one(Unit unit) {
    add(unit.raw);
  }
  template <class Tag>
  void add_one(Serial<Tag> serial) {
    add(serial.value);
  }
  template <class Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }
  template <std::ranges::range List>
  void add_one(const List& list) {
    add(std::ranges::size(list));
    for (const auto& item : list) add(item);
  }

  // Structured bindings, so that a field that is added later does not compile until it is hashed.
  void add_one(Vec vec) { add(vec.x, vec.y); }
  // A generation comes from a counter and names the life. A slot depends on warmth.
  void add_one(pool::Handle handle) { add(handle.generation); }
  void add_one(const EntityRef& ref) { add(ref.handle, ref.kind); }
  void add_one(const Modifiers& all) {
    const auto& [damage, rate, speed, pellets, caps] = all;
    add(damage, rate, speed, pellets, caps);
  }
  void add_one(const Arm& all) {
    const auto& [trigger, shots, weapon, capped, held] = all;
    add(trigger.cooldown, shots, weapon, capped, held);
  }
  void add_one(const ActiveEffect& active) { add(active.end, active.effect); }
  void add_one(const Actor& all) {
    const auto& [id, health, aim, body, impulse, stats, effects, arms, lasting] = all;
    add(id, health, aim, body.position, body.step, body.remainder, impulse, stats, effects, arms,
        lasting);
  }
  void add_one(const Player& player) {
    const auto& [heading, aim, throttle, fire, alt_fire, dash, reach, rewind] = player.intent;
    const auto& [dashing, invulnerable, cooldown, dash_heading] = player.dash;
    add(static_cast<const Actor&>(player), heading, aim, throttle, fire, alt_fire, dash, reach,
        rewind, dashing, invulnerable, cooldown, dash_heading, player.seat, player.team,
        player.respawn_tick, player.protected_ticks_left, player.lives, player.kills,
        player.deaths);
  }
  void add_one(const EntityState& all) {
    const auto& [id, tick, origin, speed, heading, health, kind, facing] = all;
    add(id, tick, origin, speed, heading, health, kind, facing);
  }
  void add_one(const Enemy& enemy) {
    add(static_cast<const Actor&>(enemy), enemy.quarry, enemy.sees_quarry, enemy.is_driven,
        enemy.next_decision, enemy.touch_wait_ticks, enemy.stride, enemy.told);
  }
  void add_one(const Pickup& all) {
    const auto& [state, position, is_told, spot, end] = all;
    add(state, position, is_told, spot, end);
  }
  void add_one(const Source& all) {
    const auto& [owner, damage, spared, weapon, rewind] = all;
    add(owner, damage, spared, weapon, rewind);
  }
  void add_one(const Course& all) {
    const auto& [tick, origin, speed, anchor, angle, clock, bounces, is_at_rest] = all;
    add(tick, origin, speed, anchor, angle, clock, bounces, is_at_rest);
  }
  void add_one(const BehaviourState& all) {
    const auto& [leg, next_act, angle, hits, target, hit_set, kind_slot, has_struck, is_revised,
                 revised, rested_ticks] = all;
    add(leg.course, leg.end, next_act, angle, hits, target, hit_set, kind_slot, has_struck,
        is_revised, revised, rested_ticks);
  }
  void add_one(const HitBlock& block) {
    add(block.next, block.size);
    for (std::uint32_t at = 0; at < block.size; ++at) {
      add(block.entries[at].target, block.entries[at].until);
    }
  }
  void add_one(const Chain& all) {
    const auto& [bullet, last, hit_set, next, delay, jumps, range, range_left, kept, damage,
                 strength] = all;
    add(bullet.ref.pool, bullet.id, bullet.source, bullet.position, bullet.kind, bullet.phase, last,
        hit_set, next, delay, jumps, range, range_left, kept, damage, strength);
  }
  void add_one(const OwnerPool& pool) {
    const BulletPool& bullets = pool.bullets;
    add(pool.seat, pool.allegiance.side, pool.allegiance.team, pool.abandoned,
        bullets.caps().hard_cap(), bullets.caps().soft_cap(), bullets.size());
    for (pool::Row row = 0; row < bullets.size(); ++row) {
      const auto& [launch, source, state] = bullets.at<column::Life>(row);
      add(position_of(bullets, row), velocity_of(bullets, row), bullets.at<column::Due>(row),
          bullets.at<column::PhaseId>(row), launch.id, launch.tick, launch.kind, source);
      if (state != nullptr) add(*state);
    }
  }

  std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t quick_hash(const World& world) {
  Hasher hasher;
  hasher.add(world.tick, world.next_life, world.last_entity, world.random.state, world.seats,
             world.bullet_group.active, world.other_group.active);
  return hasher.result();
}

std::uint64_t state_hash(const World& world) {
  Hasher hasher;
  const auto& [wave, begun, wait_ticks, spawned] = world.waves;
  hasher.add(world.tick, world.next_life, world.last_entity, world.random.state, world.seats, wave,
             begun, wait_ticks, spawned, world.spot_waits, world.pickup_waits, world.is_paused);
  for (const auto& pool : world.pools) {
    if (pool) hasher.add(*pool);
  }
  for (const auto& pool : world.enemies) hasher.add_all(*pool);
  for (const auto& pool : world.pickups) hasher.add_all(*pool);
  for (const auto& kind_pool : world.kind_pools) {
    if (kind_pool) hasher.add(kind_pool->size(), kind_pool->caps().hard_cap());
  }
  hasher.add_all(world.hit_sets);
  hasher.add_all(world.chains);
  return hasher.result();
}

}  // namespace volley::sim
