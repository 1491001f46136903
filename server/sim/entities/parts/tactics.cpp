#include "server/sim/entities/parts/tactics.hpp"

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "server/sim/entities/places.hpp"
#include "server/sim/navigation/crowd.hpp"

namespace volley::sim::parts {
namespace {

constexpr auto move_names = std::to_array<std::string_view>({"chase", "keep_distance", "stand"});
constexpr double whole_arena = 2.0 * Arena::max_side_units;
constexpr int decisions_per_second = 5;
// With a foe within this by its path, a walker takes one that it sees before a nearer hidden one.
constexpr Fixed near_path = Fixed::units(640);
constexpr int waiting_decisions = 5;
constexpr Fixed gap_to_owner = Fixed::units(32);

// The default of a key that only some ways of moving need.
std::optional<double> zero_unless(bool is_needed) {
  return is_needed ? std::nullopt : std::optional(0.0);
}

bool is_armed(Entity entity) {
  return entity.pool().has_had.weapon && entity.get<Weapons::State>().size() > 0;
}

std::int32_t decision_ticks(const World& world) {
  return world.game.tick_rate / decisions_per_second;
}

std::int64_t path_length(const World& world, const FlowField::Way& way) {
  return std::int64_t{way.steps} * world.game.path_cell.raw;
}

// A path far longer than the straight line spares the test of that line.
bool needs_detour(const World& world, Entity entity, Vec goal, const FlowField::Way& way) {
  if (way.steps == 0) return false;
  const Vec offset = goal - entity.position();
  const Fixed straight = magnitude(offset.x) + magnitude(offset.y) + world.game.path_cell * 2;
  return path_length(world, way) > straight.raw ||
         !world.obstacles.is_walkable(entity.position(), goal, entity.kind().radius);
}

}  // namespace

Tactics::Tactics(PartParameters& read)
    : move_(read_move(read)),
      speed_(read.speed("speed", {.fallback = zero_unless(move_ != Move::stand)})),
      distance_(read.length("distance", {.most = whole_arena,
                                         .fallback = zero_unless(move_ == Move::keep_distance)})),
      sight_(read.length("sight", {.most = whole_arena, .fallback = whole_arena})),
      finds_paths_(read.flag("pathfind", false) && move_ != Move::stand) {}

Tactics::Move Tactics::read_move(PartParameters& read) {
  if (read.preset() == Preset::entity && !read.has("move") && !read.has("speed"))
    return Move::stand;
  return static_cast<Move>(read.word("move", move_names));
}

void Tactics::shape(EntityKind& kind) const {
  kind.speed = speed_;
  kind.finds_paths = finds_paths_;
  kind.chases = move_ == Move::chase;
}

void Tactics::on_spawn(World& world, Entity entity) const {
  roam(world, entity);
  entity.get<State>().is_in_crowd = finds_paths_;
}

void Tactics::on_set_course(World& /*world*/, Entity entity, Angle heading,
                            std::optional<Fixed> speed) const {
  entity.get<State>().stride = polar(speed.value_or(entity.kind().speed), heading);
  entity.get<State>().is_driven = entity.pool().has_had.set_course = true;
}

void Tactics::move(World& /*world*/, EntityPool& pool) const {
  const std::span states = pool.states<State>();
  const std::span walkers = pool.states<Walking::State>();
  if (pool.has_had.speed_modifier) {
    for (pool::Row row = 0; row < states.size(); ++row) walkers[row].stride = stride_of(pool[row]);
  } else {
    for (pool::Row row = 0; row < states.size(); ++row) walkers[row].stride = states[row].stride;
  }
}

Vec Tactics::stride_of(Entity entity) {
  const Vec stride = entity.get<State>().stride;
  const Ratio speed = entity.pool().has_had.speed_modifier ? Stats::of(entity).speed : Ratio{};
  return speed == Ratio{} ? stride : limited(scaled(stride, speed.raw, Ratio::one), max_speed);
}

void Tactics::act(World& world, EntityPool& pool) const {
  const std::span states = pool.states<State>();
  const Tick now = world.tick;
  for (pool::Row row = 0; row < states.size(); ++row) {
    if (now >= states[row].next_decision) decide(world, pool[row]);
    if (is_armed(pool[row])) fire(world, pool[row]);
  }
}

void Tactics::keep_in_arena(World& world, EntityPool& pool) const {
  if (!pool.kind().script.is_released_outside || !pool.has_had.set_course) return;
  for (pool::Row row = pool.size(); row-- > 0;) {
    const State& state = pool[row].get<State>();
    if (state.is_driven &&
        would_leave(world.game.arena, pool[row].position(), state.stride, pool.kind().radius))
      release_entity(world, pool[row].ref());
  }
}

void Tactics::decide(World& world, Entity entity) const {
  auto& state = entity.get<State>();
  const EntityKind& kind = entity.kind();
  const std::int32_t ticks = decision_ticks(world);
  // Spread by id, so that a wave that spawned at once does not decide at once.
  state.next_decision = world.tick + ticks -
                        static_cast<std::int32_t>((world.tick.value + entity.id().value) % ticks);

  const std::optional<FlowField::Way> way = find_way(world, entity, false);
  const Target* target = choose_target(world, entity, way);
  const bool walks = move_ != Move::stand && !state.is_driven;
  state.target = target != nullptr ? target->entity : EntityRef{};
  state.sees_target = false;
  if (!state.is_driven) state.stride = {};
  if (target == nullptr) {
    if (walks) follow_owner(world, entity);
    return;
  }

  const Vec offset = target->position - entity.position();
  const auto is_in_range = [&](const Arm& arm) {
    const Fixed slack = (kind.speed + world.game.entities[target->entity.kind].speed) * ticks;
    return is_within(offset, world.game.weapons[arm.weapon].pattern.range + slack);
  };
  const auto sees = [&] {
    return world.obstacles.can_see(entity.position(), target->position, entity.allegiance().side);
  };
  entity.aim() = direction_of(offset);
  state.sees_target =
      is_armed(entity) && std::ranges::any_of(entity.get<Weapons::State>(), is_in_range) && sees();
  if (!walks) return;

  // A chaser stops well within touch, but not so close that it would shake about the centre.
  const EntityKind& other = world.game.entities[target->entity.kind];
  const Fixed reach = other.is_box() ? std::min(other.half.x, other.half.y) : target->radius;
  const Fixed wanted = move_ == Move::chase ? (kind.radius + reach) / 2 : distance_;
  const bool is_near_enough = way && is_within(offset, wanted) && sees();
  head_for(world, entity, {target->position, wanted, is_near_enough ? std::nullopt : way});
}

std::optional<FlowField::Way> Tactics::find_way(World& world, Entity entity,
                                                bool seeks_owner) const {
  if (!finds_paths_) return std::nullopt;
  const FlowField* field = world.navigation.field_for(
      {entity.kind().radius, entity.allegiance().team, seeks_owner}, world.tick);
  return field != nullptr
             ? field->way_from(world.obstacles, entity.position(), speed_ * decision_ticks(world))
             : std::nullopt;
}

const Target* Tactics::choose_target(World& world, Entity entity,
                                     const std::optional<FlowField::Way>& way) const {
  const Vec position = entity.position();
  const Allegiance own = entity.allegiance();
  const bool needs_sight = move_ == Move::stand ? entity.kind().preset == Preset::entity
                                                : way && path_length(world, *way) <= near_path.raw;
  if (needs_sight) {
    const auto is_seen = [&](const Target& foe) {
      return world.obstacles.can_see(position, foe.position, own.side);
    };
    if (const Target* seen =
            world.targets.nearest_foe(position, std::min(sight_, near_path), own, is_seen))
      return seen;
  }
  return world.targets.nearest_foe(position, sight_, own,
                                   [](const Target& /*any*/) { return true; });
}

void Tactics::follow_owner(World& world, Entity entity) const {
  const std::optional<Seat> seat = Ownership::owner_of(entity);
  if (!seat) return;
  const Player& owner = *world.player(*seat);
  const Vec position = world.entity_of(owner).position();
  const Fixed distance = entity.kind().radius + owner.build.radius + gap_to_owner;
  if (is_within(position - entity.position(), distance)) return;
  entity.aim() = direction_of(position - entity.position());
  head_for(world, entity, {position, distance, find_way(world, entity, true)});
}

void Tactics::head_for(World& world, Entity entity, const Goal& goal) const {
  auto& state = entity.get<State>();
  const std::int32_t ticks = decision_ticks(world);
  Fixed distance = length_of(goal.position - entity.position());
  Vec approach = limited(polar((distance - goal.distance) / ticks, entity.aim()), speed_);
  if (goal.way && needs_detour(world, entity, goal.position, *goal.way)) {
    const Vec leg = goal.way->waypoint - entity.position();
    approach = limited(leg, speed_);
    distance = max_radius;
    if (!state.sees_target) entity.aim() = direction_of(leg);
    const Fixed pace = std::max(Stats::of(entity).speed.of_speed(speed_), Fixed{1});
    // At a corner it has to turn in time, but against a door that has just closed it need not.
    if (approach != leg)
      state.next_decision =
          std::min(state.next_decision, world.tick + std::max(length_of(leg).raw / pace.raw, 1));
  }
  if (!state.is_in_crowd) {
    const Spacing spacing = push_apart(world, entity, approach, ticks);
    state.stride = spacing.stride;
    state.is_in_crowd = spacing.is_packed;
  }
  if (!state.is_in_crowd) return;
  const Spacing spacing = queue_up(world, entity, approach, distance, ticks);
  state.stride = spacing.stride;
  // Most of a packed crowd only waits, and looking at its neighbours is most of what it costs.
  if (spacing.is_packed && !is_armed(entity)) {
    state.stride = state.stride / waiting_decisions;
    state.next_decision = state.next_decision + (waiting_decisions - 1) * ticks;
  }
}

void Tactics::fire(World& world, Entity entity) {
  const State& state = entity.get<State>();
  const Entity target = state.sees_target ? world.find_in_play(state.target) : Entity();
  const Vec point = target ? target.position() : Vec{};
  const Vec offset = point - entity.position();
  if (target) entity.aim() = direction_of(offset);
  Weapons::run(world, entity, {.pool = Ownership::pool_of(world, entity), .point = point},
               [&](const Weapon& weapon) {
                 return Grip{target && is_within(offset, weapon.pattern.range)};
               });
}

}  // namespace volley::sim::parts
