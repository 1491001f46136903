#include "server/replication/journal.hpp"

#include <bit>

#include "server/replication/records.hpp"

namespace volley::replication {
namespace {

constexpr std::size_t least_facts_to_compact = 256;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class Value>
std::optional<Record> record_if(bool matters, const Value& value) {
  return matters ? std::optional<Record>(value) : std::nullopt;
}

}  // namespace

Journal::Journal(const sim::Game& game)
    : compact_at_(least_facts_to_compact), seats_(game.max_players) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].vitals.seat = static_cast<Seat>(seat);
  }
}

void Journal::reserve_for_pools(const sim::World& world) {
  pools_reserved_for_ = world.pools.size();
  const sim::Game& game = world.game;
  const std::size_t ticks_per_snapshot = game.tick_rate / game.snapshot_rate + 1;
  const std::size_t things = sim::bullet_capacity(world) + sim::entity_capacity(game);
  const std::size_t standing = things + seats_.size();
  // Each can end, and its slot start again, once between two snapshots.
  const std::size_t per_snapshot = 2 * standing;
  fresh_.reserve(std::bit_ceil(per_snapshot));
  facts_.reserve(std::bit_ceil(2 * standing + per_snapshot + least_facts_to_compact));
  changes_.reserve(ticks_per_snapshot *
                   (world.events.revisions.capacity() + world.events.changes.capacity()));
}

void Journal::append(const Record& record, const Fact::Subject& subject) {
  fresh_.push_back(record);
  facts_.push_back({.number = next_++, .subject = subject});
}

void Journal::note_events(const sim::World& world) {
  if (world.pools.size() != pools_reserved_for_) reserve_for_pools(world);
  for (const auto& [launch, bullet] : world.events.launches) append(launch, bullet);
  for (const auto& [id, end] : world.events.deaths) {
    const wire::Death death{.id = id, .tick = world.tick};
    append(death, Fact::Died{.death = death, .end = end});
  }
  for (const EntityId id : world.events.removals) append(wire::Removal{id}, wire::Removal{id});
  for (const Flash& flash : world.events.flashes) append(flash, flash);
  changes_.insert(changes_.end(), world.events.revisions.begin(), world.events.revisions.end());
  changes_.insert(changes_.end(), world.events.changes.begin(), world.events.changes.end());
}

void Journal::note_changes(const sim::World& world) {
  for (const Fact::Subject& change : changes_) {
    if (const auto record = recall({.subject = change}, world, 0)) append(*record, change);
  }
  changes_.clear();
  for (SeatFact& latest : seats_) {
    const wire::Vitals vitals = vitals_of(world, latest.vitals.seat);
    if (vitals == latest.vitals) continue;
    latest = {.vitals = vitals, .number = next_};
    append(vitals, vitals.seat);
  }
}

std::span<const Journal::Fact> Journal::facts_in(link::Span numbers) const {
  return {std::ranges::lower_bound(facts_, numbers.begin, {}, &Fact::number),
          std::ranges::lower_bound(facts_, numbers.end, {}, &Fact::number)};
}

std::optional<Record> Journal::recall(const Fact& fact, const sim::World& world,
                                      FactNumber past_until) const {
  const bool is_news = fact.number >= past_until;
  return std::visit(
      Overloaded{
          [&](sim::BulletRef bullet) -> std::optional<Record> { return launch_of(world, bullet); },
          [&](const sim::BulletRevised& revised) -> std::optional<Record> {
            return revision_of(world, revised);
          },
          [&](const sim::EntityChanged& changed) -> std::optional<Record> {
            return state_of(world, changed);
          },
          [&](Seat seat) {
            return record_if(seats_[seat].number == fact.number, seats_[seat].vitals);
          },
          [&](const Fact::Died& died) {
            return record_if(is_news && world.tick < died.end, died.death);
          },
          [&](const wire::Removal& removal) { return record_if(is_news, removal); },
          [&](const Flash& flash) {
            return record_if(is_news && world.tick - flash.tick <= Flash::max_age_ticks, flash);
          }},
      fact.subject);
}

void Journal::compact(const sim::World& world, FactNumber past_until) {
  std::erase_if(facts_, [&](const Fact& fact) { return !recall(fact, world, past_until); });
  compact_at_ = std::max(least_facts_to_compact, 2 * facts_.size());
}

}  // namespace volley::replication
