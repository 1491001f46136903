#include "server/replication/journal.hpp"

#include <bit>

#include "server/replication/records.hpp"
#include "server/sim/bullets.hpp"

namespace volley::replication {
namespace {

constexpr std::size_t least_facts_to_compact = 256;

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
  const std::size_t standing = sim::bullet_capacity(world) + seats_.size();
  const std::size_t per_snapshot = standing + ticks_per_snapshot * world.events.launches.capacity();
  fresh_.reserve(std::bit_ceil(per_snapshot));
  facts_.reserve(std::bit_ceil(2 * standing + per_snapshot + least_facts_to_compact));
}

void Journal::append(const Record& record, const decltype(Fact::subject)& subject) {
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
}

void Journal::note_vitals(const sim::World& world) {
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
                                      FactNumber deaths_from) const {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&fact.subject)) {
    if (const sim::BulletLife* life = sim::find_bullet(world, *bullet)) return life->launch;
  } else if (const auto* died = std::get_if<Fact::Died>(&fact.subject)) {
    if (fact.number >= deaths_from && world.tick < died->end) return died->death;
  } else if (const SeatFact& latest = seats_[std::get<Seat>(fact.subject)];
             latest.number == fact.number) {
    return latest.vitals;
  }
  return std::nullopt;
}

void Journal::compact(const sim::World& world, FactNumber deaths_from) {
  std::erase_if(facts_, [&](const Fact& fact) { return !recall(fact, world, deaths_from); });
  compact_at_ = std::max(least_facts_to_compact, 2 * facts_.size());
}

}  // namespace volley::replication
