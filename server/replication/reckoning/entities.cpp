#include "server/replication/reckoning/entities.hpp"

#include "server/sim/entities/parts/drift.hpp"
#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/walking.hpp"

namespace volley::replication {
namespace {

// In 256ths of a turn.
constexpr int facing_tolerance = 8;

int facings_apart(Facing a, Facing b) { return std::abs(static_cast<std::int8_t>(a - b)); }

EntityState plain_state_of(sim::Entity entity) {
  return {.id = entity.id(),
          .health = entity.health(),
          .kind = static_cast<EntityKindIndex>(entity.pool().kind_index())};
}

// What it means to do, but along an axis on which its last move was cut short or added to.
Vec next_move_of(const Arena& arena, sim::Entity entity) {
  const auto& walker = entity.get<sim::parts::Walking::State>();
  Vec move = sim::parts::Tactics::stride_of(entity) + walker.momentum;
  const Vec unmeant = entity.velocity() - walker.stride - walker.momentum;
  for (const auto axis : {&Vec::x, &Vec::y}) {
    if (magnitude(unmeant.*axis).raw > 1 << arena.lattice_shift())
      move.*axis = entity.velocity().*axis;
  }
  return move;
}

}  // namespace

EntityReckoning::EntityReckoning(const sim::Game& game, Fixed tolerance)
    : tolerance_(tolerance),
      coarse_shift_(game.arena.lattice_shift() + coarse_bits(game.arena, tolerance)) {
  for (std::size_t kind = 0; kind < game.non_player_kinds().size(); ++kind) {
    beliefs_.reserve(kind, game.entities[kind].pool.hard_cap);
    summaries_.emplace_back().reserve(game.entities[kind].pool.hard_cap);
  }
}

void EntityReckoning::update(const sim::World& world, std::vector<sim::EntityRef>& changed) {
  for (const auto& pool : world.non_players()) summaries_[pool->kind_index()].resize(pool->size());
  for (const sim::EntityRef& moved : world.events.teleports) {
    const sim::Entity entity = moved.seat ? sim::Entity() : world.find(moved);
    if (!entity) continue;
    Belief& belief = beliefs_.open(moved.kind, moved.handle);
    belief = {.generation = belief.generation};
    belief.teleport.note(world.tick);
    summaries_[moved.kind][entity.row()] = {};
  }
  for (const auto& pool : world.non_players()) {
    if (pool->find_column<sim::parts::Drift::State>() != nullptr) {
      follow_drifters(world, *pool, changed);
    } else {
      follow_walkers(world, *pool, changed);
    }
  }
}

void EntityReckoning::summarise(sim::Entity entity, const EntityState& state) {
  summaries_[state.kind][entity.row()] = {entity.handle().generation, state.tick,   state.origin,
                                          state.velocity(),           state.health, state.facing};
}

// Clients run the same formula, so they need only its inputs.
void EntityReckoning::follow_drifters(const sim::World& world, sim::EntityPool& pool,
                                      std::vector<sim::EntityRef>& changed) {
  const std::span summaries = summaries_[pool.kind_index()];
  const std::span drifts = pool.states<sim::parts::Drift::State>();
  for (pool::Row row = 0; row < summaries.size(); ++row) {
    const sim::Entity entity = pool[row];
    const Summary& told = summaries[row];
    const auto& [start, origin, speed] = drifts[row];
    if (told.generation == entity.handle().generation && told.tick == start &&
        told.origin == origin && told.velocity == entity.velocity() &&
        told.health == entity.health())
      continue;
    Belief& belief = beliefs_.open(pool.kind_index(), entity.handle());
    EntityState state = plain_state_of(entity);
    state.tick = start;
    state.origin = origin;
    state.speed = speed;
    state.heading = entity.aim();
    state.ticks_since_teleport = belief.teleport.age_at(start, world.game.tick_rate);
    if (std::exchange(belief.state, state) != state) changed.push_back(entity.ref());
    summarise(entity, state);
  }
}

void EntityReckoning::follow_walkers(const sim::World& world, sim::EntityPool& pool,
                                     std::vector<sim::EntityRef>& changed) {
  const std::span summaries = summaries_[pool.kind_index()];
  const std::span positions = pool.positions();
  const std::span healths = pool.healths();
  const std::span aims = pool.aims();
  const Tick now = world.tick;
  const bool blocks = pool.kind().blocks.any();
  // Clients stop it at the arena's edges, which can only bring it nearer.
  const auto holds = [&, tolerance = tolerance_](pool::Row row) {
    const Summary& told = summaries[row];
    const std::int32_t age = now - told.tick;
    // Clients predict against a blocker, so they need its very place once it stands.
    const bool needs_place = blocks && pool.velocities()[row] == Vec{};
    return healths[row] == told.health &&
           (age < EntityState::max_age_ticks || told.velocity == Vec{}) &&
           is_within(told.origin + told.velocity * age - positions[row],
                     needs_place ? Fixed{} : tolerance) &&
           facings_apart(facing_of(aims[row]), told.facing) <= facing_tolerance;
  };
  for (pool::Row row = 0; row < summaries.size(); ++row) {
    const pool::Handle handle = pool.handle_at(row);
    if (summaries[row].generation == handle.generation && holds(row)) continue;
    const sim::Entity entity = pool[row];
    Belief& belief = beliefs_.open(pool.kind_index(), handle);
    if (summaries[row].generation != handle.generation && belief.state.id == entity.id()) {
      summarise(entity, belief.state);  // It has only moved to another row.
      if (holds(row)) continue;
    }
    belief.state = state_of_walker(world, entity);
    belief.state.ticks_since_teleport = belief.teleport.age_at(now, world.game.tick_rate);
    summarise(entity, belief.state);
    changed.push_back(entity.ref());
  }
}

// One that moves will be corrected before long, so it is told in coarse values, which are shorter.
EntityState EntityReckoning::state_of_walker(const sim::World& world, sim::Entity entity) const {
  const Arena& arena = world.game.arena;
  const Vec move = next_move_of(arena, entity);
  EntityState state = plain_state_of(entity);
  state.tick = world.tick;
  state.origin = entity.position();
  state.speed = drift_speed(length_of(move));
  const Fixed full_speed = drift_speed(entity.kind().speed);
  if (magnitude(state.speed - full_speed).raw <= 1 << drift_speed_shift && state.speed > Fixed{})
    state.speed = full_speed;
  const bool is_coarse =
      state.speed > Fixed{} && !entity.kind().blocks.any() && state.speed <= tolerance_ * 2;
  state.heading = EntityState::nearest_heading(
      direction_of(move), is_coarse ? EntityState::coarse_heading_bits : EntityState::heading_bits);
  state.facing = facing_of(entity.aim());
  if (!is_coarse) return state;

  const auto rounded = [this](Fixed length) {
    return Fixed{(length.raw + (1 << (coarse_shift_ - 1))) >> coarse_shift_ << coarse_shift_};
  };
  state.origin = arena.snap_down({rounded(state.origin.x), rounded(state.origin.y)});
  if (facings_apart(state.facing, facing_of(state.heading)) <= facing_tolerance / 2)
    state.facing = facing_of(state.heading);
  return state;
}

}  // namespace volley::replication
