#include "client_stub/library/replica.hpp"

namespace volley::client {
namespace {

// How long a removal is remembered: far longer than entities are shown in the past.
constexpr std::int32_t removal_seconds = 3;

}  // namespace

Replica::Replica(Definitions game)
    : game_(std::move(game)),
      players_(game_.seats),
      has_blocker_kinds_(
          std::ranges::any_of(game_.entity_kinds, &Blocks::any, &EntityKind::blocks)),
      has_ownable_kinds_(std::ranges::count(game_.entity_kinds, EntityKind::Category::other,
                                            &EntityKind::category) > 0),
      obstacles_(game_.arena) {}

void Replica::apply(const wire::Snapshot& snapshot, link::Sequence sequence,
                    const link::SequenceWindow& received) {
  const Tick now = tick_.value_or(snapshot.tick);
  // No datagram is that late, so this bounds what is kept even if no tick is ever complete.
  const Tick long_ago = now - max_lifetime_ticks;
  if (snapshot.tick < long_ago) return;
  bullets_.apply(snapshot, game_, now);
  const Tick settled = std::max(complete_tick_.value_or(long_ago), long_ago);
  entities_.apply(snapshot, settled, now - game_.tick_rate);
  fields_.apply(snapshot, settled, now - removal_seconds * game_.tick_rate);
  obstacles_tick_.reset();
  add_hits(snapshot, std::max(now, snapshot.tick));
  note_removals(snapshot, now);
  add_flashes(snapshot, std::max(now, snapshot.tick));
  apply_to_players(snapshot);

  if (tick_ < snapshot.tick) {
    tick_ = snapshot.tick;
    needed_ = {};
    ++snapshots_;
  }
  if (tick_ == snapshot.tick && snapshot.completes > 0) {
    needed_ = {.last = sequence, .count = snapshot.completes};
  }
  if (has_all_needed(received)) complete_tick_ = tick_;
}

void Replica::note_removals(const wire::Snapshot& snapshot, Tick now) {
  if (snapshot.removals.empty()) return;
  const std::int32_t kept_ticks = removal_seconds * game_.tick_rate;
  removals_.sweep([&](Tick removed) { return now - removed > kept_ticks; });
  for (const wire::Removal& removal : snapshot.removals) removals_.add(removal.id, now);
  removals_.merge();
}

bool Replica::was_removed(EntityId id) const { return removals_.find(id) != nullptr; }

void Replica::apply_to_players(const wire::Snapshot& snapshot) {
  for (const wire::Pose& pose : snapshot.poses) {
    Player& player = players_[pose.seat];
    // Drops the poses from before the player last left the view.
    if (player.pose_tick && snapshot.tick - *player.pose_tick > game_.tick_rate)
      player.track.clear();
    player.track.add(snapshot.tick, pose, game_);
    if (player.pose_tick > snapshot.tick) continue;
    player.pose = pose;
    player.pose_tick = snapshot.tick;
  }
  for (const wire::Vitals& vitals : snapshot.vitals) {
    Player& player = players_[vitals.seat];
    if (player.vitals_tick > snapshot.tick) continue;
    player.vitals = vitals;
    player.vitals_tick = snapshot.tick;
  }
}

void Replica::add_flashes(const wire::Snapshot& snapshot, Tick now) {
  for (const Flash& flash : snapshot.flashes) {
    const auto place = std::ranges::lower_bound(flashes_, order_of(flash), {}, order_of);
    if (place == flashes_.end() || order_of(*place) != order_of(flash))
      flashes_.insert(place, flash);
  }
  flashes_.erase(flashes_.begin(),
                 std::ranges::lower_bound(flashes_, now - Flash::max_age_ticks, {}, &Flash::tick));
}

void Replica::add_hits(const wire::Snapshot& snapshot, Tick now) {
  const Tick oldest = now - HitReport::max_age_ticks;
  for (const HitReport& hit : snapshot.hits) {
    const std::pair order(hit.tick, hit.number);
    const auto place = std::ranges::lower_bound(hits_seen_, order);
    if (hit.tick < oldest || (place != hits_seen_.end() && *place == order)) continue;
    hits_seen_.insert(place, order);
    new_hits_.push_back(hit);
  }
  hits_seen_.erase(hits_seen_.begin(),
                   std::ranges::lower_bound(hits_seen_, std::pair(oldest, std::uint16_t{0})));
}

Replica::Build Replica::build_of(Seat seat) const {
  const auto told = [&](BuiltInField field, std::size_t most) {
    return fields_.number(wire::FieldKey::of(seat, field), static_cast<std::uint32_t>(most));
  };
  const std::size_t index = told(BuiltInField::player_class, game_.classes.size() - 1);
  const Vec size = game_.arena.size();
  const Fixed radius{static_cast<std::int32_t>(
      told(BuiltInField::radius, std::min({max_radius, size.x / 2, size.y / 2}).raw))};
  const auto health = static_cast<std::uint16_t>(told(BuiltInField::full_health, UINT16_MAX));
  return {index, radius != Fixed{} ? radius : game_.classes[index].radius,
          health != 0 ? health : game_.classes[index].full_health};
}

std::uint32_t Replica::hard_cap() const {
  const std::uint32_t cap =
      fields_.number(wire::FieldKey::of(game_.own_seat, BuiltInField::hard_cap), UINT32_MAX);
  return cap != 0 ? cap : game_.hard_cap;
}

std::optional<Seat> Replica::owner_of(EntityId id) const {
  const std::uint32_t owner =
      fields_.number(wire::FieldKey::of(id, BuiltInField::owner), game_.seats);
  return owner != 0 ? std::optional(static_cast<Seat>(owner - 1)) : std::nullopt;
}

Allegiance Replica::allegiance_of(EntityId id, EntityKindIndex kind) const {
  const std::uint32_t told =
      fields_.number(wire::FieldKey::of(id, BuiltInField::allegiance), UINT16_MAX);
  const Side usual = game_.entity_kinds[kind].side;
  return told != 0 ? Allegiance{static_cast<Side>(told), static_cast<Side>(told >> 8)}
                   : Allegiance{usual, usual};
}

Allegiance Replica::allegiance_of(Seat seat) const {
  if (!is_players(seat)) return Allegiance::of_unowned(seat);
  if (seat >= players_.size()) return Allegiance::of_player(seat, std::nullopt, false);
  const Team team = players_[seat].vitals.team;
  return Allegiance::of_player(seat, game_.teams.empty() ? std::nullopt : std::optional(team),
                               game_.friendly_fire);
}

const Obstacles& Replica::obstacles_at(Tick tick) const {
  if (!has_blocker_kinds_ ||
      (obstacles_tick_ && (obstacles_tick_ == tick || !has_moving_blockers_)))
    return obstacles_;
  obstacles_tick_ = tick;
  has_moving_blockers_ = false;
  obstacles_.clear();
  entities_.for_each_newest([&](const EntityState& state, Vec velocity) {
    const EntityKind& kind = game_.entity_kinds[state.kind];
    if (!kind.blocks.any()) return;
    has_moving_blockers_ = has_moving_blockers_ || velocity != Vec{};
    const Vec centre = drifted(state.origin, velocity, tick - state.tick, game_.arena);
    obstacles_.add({Blocker::box_at(game_.arena, centre, kind.half), state.id,
                    allegiance_of(state.id, state.kind).side, kind.blocks, kind.speed > Fixed{}});
  });
  return obstacles_;
}

// A complete tick includes the pose of everyone in view. Under a tight bandwidth budget no tick is
// complete, but every visible pose is still refreshed, so old poses time out.
bool Replica::sees(const Player& player) const {
  return player.vitals.occupied && tick_ && player.pose_tick &&
         player.pose_tick >= complete_tick_ &&
         (!game_.view || *tick_ - *player.pose_tick <= 2 * game_.tick_rate);
}

std::optional<Stance> Replica::find_owner(Seat seat, EntityId anchor, Instant for_players,
                                          Instant for_enemies) const {
  if (is_entitys(seat, anchor)) {
    const std::optional<Entity> entity = entities_.find(anchor, for_enemies, game_.arena);
    return entity ? std::optional(Stance{entity->position, angle_of(entity->facing)})
                  : std::nullopt;
  }
  if (!sees(players_[seat])) return std::nullopt;
  return players_[seat].track.at(for_players, game_);
}

bool Replica::has_all_needed(const link::SequenceWindow& received) const {
  for (link::Sequence back = 0; back < needed_.count; ++back) {
    if (!received.contains(needed_.last - back)) return false;
  }
  return needed_.count > 0;
}

void Replica::set_occupant(Seat seat, std::string name, Tick joined, bool is_bot) {
  players_[seat].is_bot = is_bot;
  players_[seat].is_named = true;
  players_[seat].name = std::move(name);
  players_[seat].joined = joined;
  ++players_[seat].occupants;
}

}  // namespace volley::client
