#include "client_stub/library/entity_table.hpp"

#include <utility>

namespace volley::client {
namespace {

constexpr std::int32_t blend_ticks = 8;
// A larger correction is shown as a jump rather than blended.
constexpr Fixed max_blended_error = Fixed::units(64);

}  // namespace

template <class Change>
void EntityTable::update_track(EntityId id, Tick tick, Change change) {
  Track fresh{.updated_at = tick};
  Track* track = tracks_.find(id);
  Track& entity = track != nullptr ? *track : fresh;
  if (entity.updated_at > tick) return;
  change(entity);
  entity.updated_at = tick;
  if (track == nullptr) tracks_.add(id, entity);
}

void EntityTable::apply(const wire::Snapshot& snapshot, Tick settled, Tick oldest_shown) {
  // The settled tick itself is let through, since during a pause it can get more records.
  if (snapshot.tick < settled) return;
  const Tick needless = std::min(settled, oldest_shown);
  tracks_.sweep(
      [needless](const Track& track) { return track.is_gone && track.updated_at < needless; });
  for (const EntityState& state : snapshot.entities) {
    update_track(state.id, snapshot.tick, [&](Track& track) { track.add(state); });
  }
  tracks_.merge();

  const auto end = [](Track& track) {
    if (std::exchange(track.is_gone, true)) track.keyframes = {};
  };
  for (const wire::Removal& removal : snapshot.removals)
    update_track(removal.id, snapshot.tick, end);
  tracks_.merge();
  for (const wire::EntityExit& exit : snapshot.entity_exits)
    update_track(exit.id, snapshot.tick, end);
  tracks_.merge();
}

void EntityTable::Track::add(const EntityState& state) {
  if (std::exchange(is_gone, false)) *this = {};
  keyframes.erase_if([&](const Keyframe& old) { return old.state.tick >= state.tick; });
  Vec error;
  if (keyframes.size() > 0) {
    const Keyframe& last = keyframes[keyframes.size() - 1];
    const std::int32_t ticks = state.tick - last.state.tick;
    error = last.state.origin + last.velocity * std::min(ticks, EntityState::max_age_ticks) +
            last.error_at({state.tick}) - state.origin;
    if (state.ticks_since_teleport && *state.ticks_since_teleport < ticks) error = {};
  }
  if (keyframes.full()) {
    const Tick oldest = keyframes[0].state.tick;
    has_dropped_any =
        keyframes.erase_if([oldest](const Keyframe& old) { return old.state.tick == oldest; });
  }
  keyframes.push_back(
      {state, state.velocity(), is_within(error, max_blended_error) ? error : Vec{}});
}

Vec EntityTable::Keyframe::error_at(Instant time) const {
  constexpr std::int64_t whole = std::int64_t{blend_ticks} * whole_tick;
  return scaled(error, std::clamp<std::int64_t>(whole - time.since(state.tick), 0, whole), whole);
}

std::optional<Entity> EntityTable::find(EntityId id, Instant time, const Arena& arena) const {
  const Track* track = tracks_.find(id);
  return track != nullptr ? track->at(time, arena) : std::nullopt;
}

std::optional<Entity> EntityTable::Track::at(Instant time, const Arena& arena,
                                             bool is_smoothed) const {
  if (keyframes.size() == 0 || (is_gone && time.tick >= updated_at)) return std::nullopt;
  if (time.tick < keyframes[0].state.tick && !has_dropped_any) return std::nullopt;
  std::size_t index = keyframes.size() - 1;
  while (index > 0 && keyframes[index].state.tick > time.tick) --index;

  const EntityState& state = keyframes[index].state;
  const auto position_at = [&](Tick tick) {
    return drifted(state.origin, keyframes[index].velocity, tick - state.tick, arena);
  };
  Vec position = between(position_at(time.tick), position_at(time.tick + 1), time.moment);
  if (is_smoothed) position = position + keyframes[index].error_at(time);
  return Entity{.id = state.id,
                .kind = state.kind,
                .position = position,
                .facing = state.facing,
                .health = state.health};
}

}  // namespace volley::client
