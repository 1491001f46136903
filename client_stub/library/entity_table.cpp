#include "client_stub/library/entity_table.hpp"

#include <utility>

namespace volley::client {
namespace {

constexpr std::int32_t blend_ticks = 8;
// More than this is a jump, and is shown as one.
constexpr Fixed max_blended_error = Fixed::units(64);

}  // namespace

template <class Change>
void EntityTable::hear(EntityId id, Tick tick, Change change) {
  Known fresh{.heard = tick};
  Known* known = known_.find(id);
  Known& entity = known != nullptr ? *known : fresh;
  if (entity.heard > tick) return;
  change(entity);
  entity.heard = tick;
  if (known == nullptr) known_.add(id, entity);
}

void EntityTable::apply(const wire::Snapshot& snapshot, Tick settled, Tick oldest_shown) {
  // In a pause, a tick that is settled can have more to say.
  if (snapshot.tick < settled) return;
  const Tick needless = std::min(settled, oldest_shown);
  known_.sweep([needless](const Known& known) { return known.is_gone && known.heard < needless; });
  for (const EntityState& state : snapshot.entities) {
    hear(state.id, snapshot.tick, [&](Known& known) { known.add(state); });
  }
  known_.merge();

  const auto end = [](Known& known) {
    if (std::exchange(known.is_gone, true)) known.stretches = {};
  };
  for (const wire::Removal& removal : snapshot.removals) hear(removal.id, snapshot.tick, end);
  known_.merge();
  for (const wire::EntityExit& exit : snapshot.entity_exits) hear(exit.id, snapshot.tick, end);
  known_.merge();
}

void EntityTable::Known::add(const EntityState& state) {
  if (std::exchange(is_gone, false)) *this = {};
  stretches.erase_if([&](const Stretch& old) { return old.state.tick >= state.tick; });
  Vec error;
  if (stretches.size() > 0) {
    const Stretch& last = stretches[stretches.size() - 1];
    const std::int32_t ticks = state.tick - last.state.tick;
    error = last.state.origin + last.velocity * std::min(ticks, EntityState::max_age_ticks) +
            last.error_at({state.tick}) - state.origin;
  }
  if (stretches.full()) {
    const Tick oldest = stretches[0].state.tick;
    has_dropped_any =
        stretches.erase_if([oldest](const Stretch& old) { return old.state.tick == oldest; });
  }
  stretches.push_back(
      {state, state.velocity(), is_within(error, max_blended_error) ? error : Vec{}});
}

Vec EntityTable::Stretch::error_at(Instant time) const {
  constexpr std::int64_t whole = std::int64_t{blend_ticks} * whole_tick;
  return scaled(error, std::clamp<std::int64_t>(whole - time.since(state.tick), 0, whole), whole);
}

std::optional<Entity> EntityTable::find(EntityId id, Instant time, const Arena& arena) const {
  const Known* known = known_.find(id);
  return known != nullptr ? known->at(time, arena) : std::nullopt;
}

std::optional<Entity> EntityTable::Known::at(Instant time, const Arena& arena,
                                             bool is_smoothed) const {
  if (stretches.size() == 0 || (is_gone && time.tick >= heard)) return std::nullopt;
  if (time.tick < stretches[0].state.tick && !has_dropped_any) return std::nullopt;
  std::size_t index = stretches.size() - 1;
  while (index > 0 && stretches[index].state.tick > time.tick) --index;

  const EntityState& state = stretches[index].state;
  const auto position_at = [&](Tick tick) {
    return drifted(state.origin, stretches[index].velocity, tick - state.tick, arena);
  };
  Vec position = between(position_at(time.tick), position_at(time.tick + 1), time.moment);
  if (is_smoothed) position = position + stretches[index].error_at(time);
  return Entity{.id = state.id,
                .kind = state.kind,
                .position = position,
                .facing = state.facing,
                .health = state.health};
}

}  // namespace volley::client
