// An entity's own control: it picks the nearest foe as its target, moves relative to it, and fires.
//
// It keeps to each decision for a fifth of a second. So clients need few corrections, and only some
// of a horde decide in any one tick.
#pragma once

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim::parts {

class Tactics : public Part {
 public:
  struct State {
    EntityRef target;
    bool sees_target = false;
    bool is_driven = false;  // The rules have set its stride.
    Tick next_decision;
    Vec stride;  // Before its speed modifier.
  };

  explicit Tactics(Parameters& read)
      : move_(static_cast<Move>(read.word("move", move_names))),
        speed_(read.speed("speed", {.fallback = zero_unless(move_ != Move::stand)})),
        distance_(read.length("distance", {.most = whole_arena,
                                           .fallback = zero_unless(move_ == Move::keep_distance)})),
        sight_(read.length("sight", {.most = whole_arena, .fallback = whole_arena})) {}

  /// Undoes `set_course`.
  static void roam(const World& world, Entity entity) {
    entity.get<State>().is_driven = false;
    entity.get<State>().next_decision = world.tick;
  }

  void shape(EntityKind& kind) const override { kind.speed = speed_; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& world, Entity entity) const override { roam(world, entity); }

  void on_set_course(World& /*world*/, Entity entity, Angle heading,
                     std::optional<Fixed> speed) const override {
    entity.get<State>().stride = polar(speed.value_or(entity.kind().speed), heading);
    entity.get<State>().is_driven = true;
  }

  void move(World& /*world*/, EntityPool& pool) const override {
    pool.for_each([](Entity entity) {
      const Vec stride = entity.get<State>().stride;
      const Ratio speed = Stats::of(entity).speed;
      entity.get<Walking::State>().stride =
          speed == Ratio{} ? stride : limited(scaled(stride, speed.raw, Ratio::one), max_speed);
    });
  }

  void act(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) {
      if (world.tick >= entity.get<State>().next_decision) decide(world, entity);
      if (entity.get<Weapons::State>().size() > 0) fire(world, entity);
    });
  }

  void keep_in_arena(World& world, EntityPool& pool) const override {
    if (!pool.kind().script.is_released_outside) return;
    for (pool::Row row = pool.size(); row-- > 0;) {
      const State& state = pool[row].get<State>();
      if (state.is_driven &&
          would_leave(world.game.arena, pool[row].position(), state.stride, pool.kind().radius))
        release_entity(world, pool[row].ref());
    }
  }

 private:
  enum class Move : std::uint8_t { chase, keep_distance, stand };

  static constexpr auto move_names =
      std::to_array<std::string_view>({"chase", "keep_distance", "stand"});
  static constexpr double whole_arena = 2.0 * Arena::max_side_units;
  static constexpr int decisions_per_second = 5;
  static constexpr int max_neighbours = 8;

  // The default of a key that only some ways of moving need.
  static std::optional<double> zero_unless(bool is_needed) {
    return is_needed ? std::nullopt : std::optional(0.0);
  }

  void decide(World& world, Entity entity) const {
    auto& state = entity.get<State>();
    const EntityKind& kind = entity.kind();
    const std::int32_t ticks = world.game.tick_rate / decisions_per_second;
    // Spread by id, so that a wave that spawned at once does not decide at once.
    state.next_decision = world.tick + ticks -
                          static_cast<std::int32_t>((world.tick.value + entity.id().value) % ticks);
    const Vec position = entity.position();
    const Target* target = world.targets.nearest_foe(position, sight_, entity.allegiance(),
                                                     [](const Target& /*any*/) { return true; });
    state.target = target != nullptr ? target->entity : EntityRef{};
    state.sees_target = false;
    if (!state.is_driven) state.stride = {};
    if (target == nullptr) return;

    const Vec offset = target->position - position;
    const auto is_in_range = [&](const Arm& arm) {
      const Fixed slack = (kind.speed + world.game.entities[target->entity.kind].speed) * ticks;
      return is_within(offset, world.game.weapons[arm.weapon].pattern.range + slack);
    };
    entity.aim() = direction_of(offset);
    state.sees_target = std::ranges::any_of(entity.get<Weapons::State>(), is_in_range) &&
                        world.game.arena.can_see(position, target->position);
    if (move_ == Move::stand || state.is_driven) return;

    // A chaser stops well within touch, but not so close that it would shake about the centre.
    const Fixed wanted = move_ == Move::chase ? (kind.radius + target->radius) / 2 : distance_;
    const Vec approach =
        limited(polar((length_of(offset) - wanted) / ticks, entity.aim()), kind.speed);
    state.stride = limited(approach + separation(world, entity) / ticks, kind.speed);
  }

  // Leads away from those that it overlaps, so that a horde does not merge into one point.
  static Vec separation(World& world, Entity entity) {
    const Vec position = entity.position();
    const Fixed radius = entity.kind().radius;
    const EntityId id = entity.id();
    Vec way;
    int neighbours = 0;
    world.targets.for_each_neighbour(entity, [&](const Target& other) {
      const Vec apart = position - other.position;
      const Fixed overlap = radius + other.radius - length_of(apart);
      const Angle away = apart == Vec{} ? Angle::wrapped(static_cast<std::int64_t>(mix(id.value)))
                                        : direction_of(apart);
      way = limited(way + polar(overlap / 2, away), max_speed);
      return ++neighbours < max_neighbours;
    });
    return way;
  }

  static void fire(World& world, Entity entity) {
    const State& state = entity.get<State>();
    const Entity target = state.sees_target ? world.find_in_play(state.target) : Entity();
    const Vec point = target ? target.position() : Vec{};
    const Vec offset = point - entity.position();
    if (target) entity.aim() = direction_of(offset);
    Weapons::run(
        world, entity, {.pool = World::enemy_pool, .point = point},
        [&](const Weapon& weapon) { return target && is_within(offset, weapon.pattern.range); });
  }

  Move move_;
  Fixed speed_;
  Fixed distance_;
  Fixed sight_;
};

}  // namespace volley::sim::parts
