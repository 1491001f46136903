#include "server/replication/reckoning/entities.hpp"

#include "server/sim/entities/parts/drift.hpp"
#include "server/sim/entities/parts/walking.hpp"

namespace volley::replication {
namespace {

// In 256ths of a turn.
constexpr int facing_tolerance = 8;

EntityKindIndex wire_kind_of(sim::Entity entity) {
  return static_cast<EntityKindIndex>(entity.pool().kind_index());
}

}  // namespace

EntityReckoning::EntityReckoning(const sim::Game& game, Fixed tolerance) : tolerance_(tolerance) {
  for (std::size_t kind = 0; kind < game.non_player_kinds().size(); ++kind)
    beliefs_.reserve(kind, game.entities[kind].pool.hard_cap);
}

void EntityReckoning::update(const sim::World& world, std::vector<sim::EntityRef>& changed) {
  for (const sim::EntityRef& moved : world.events.teleports) {
    if (moved.seat || !world.find(moved)) continue;
    Belief& belief = beliefs_.open(moved.kind, moved.handle);
    belief = {.generation = belief.generation};
    belief.teleport.note(world.tick);
  }
  for (const auto& pool : world.non_players()) {
    const bool drifts = pool->find_column<sim::parts::Drift::State>() != nullptr;
    pool->for_each([&](sim::Entity entity) {
      Belief& belief = beliefs_.open(pool->kind_index(), entity.handle());
      if (drifts ? follow_drifter(world, entity, belief) : follow_walker(world, entity, belief))
        changed.push_back(entity.ref());
    });
  }
}

// Clients run the same formula, so they need only its inputs.
bool EntityReckoning::follow_drifter(const sim::World& world, sim::Entity entity, Belief& belief) {
  const auto& [start, origin, speed] = entity.get<sim::parts::Drift::State>();
  const EntityState state{
      .id = entity.id(),
      .tick = start,
      .origin = origin,
      .speed = speed,
      .heading = entity.aim(),
      .health = entity.health(),
      .kind = wire_kind_of(entity),
      .ticks_since_teleport = belief.teleport.age_at(start, world.game.tick_rate)};
  return std::exchange(belief.state, state) != state;
}

bool EntityReckoning::follow_walker(const sim::World& world, sim::Entity entity,
                                    Belief& belief) const {
  const auto* walker = entity.find<sim::parts::Walking::State>();
  const Vec remainder = walker != nullptr ? walker->remainder : Vec{};
  // The move before it was snapped to the lattice, which is the steadier guide to the next ones.
  const Vec move = entity.velocity() + remainder - std::exchange(belief.last_remainder, remainder);
  if (belief.state.id == entity.id() && !is_wrong(world, entity, belief)) return false;
  belief.state = {.id = entity.id(),
                  .tick = world.tick,
                  .origin = entity.position(),
                  .speed = drift_speed(length_of(move)),
                  .heading = EntityState::nearest_heading(direction_of(move)),
                  .health = entity.health(),
                  .kind = wire_kind_of(entity),
                  .facing = facing_of(entity.aim()),
                  .ticks_since_teleport = belief.teleport.age_at(world.tick, world.game.tick_rate)};
  belief.velocity = belief.state.velocity();
  return true;
}

bool EntityReckoning::is_wrong(const sim::World& world, sim::Entity entity,
                               const Belief& belief) const {
  const EntityState& state = belief.state;
  const std::int32_t age = world.tick - state.tick;
  const bool moves = state.speed > Fixed{};
  const Vec believed = drifted(state.origin, belief.velocity, age, world.game.arena);
  const auto turned = static_cast<std::int8_t>(facing_of(entity.aim()) - state.facing);
  // Clients predict against a blocker, so they need its very place once it stands.
  const Fixed tolerance =
      entity.kind().blocks.any() && entity.velocity() == Vec{} ? Fixed{} : tolerance_;
  return entity.health() != state.health || (moves && age >= EntityState::max_age_ticks) ||
         !is_within(believed - entity.position(), tolerance) || std::abs(turned) > facing_tolerance;
}

}  // namespace volley::replication
