// A room's numbered list of the facts that every client must get.
//
// A datagram carries runs of these numbers, so what one client lacks is a few spans however many
// bullets there are, and an acknowledgement touches no bullet at all.
#pragma once

#include <span>
#include <variant>

#include "protocol/link/backlog.hpp"
#include "protocol/wire/records.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

using Record = std::variant<Launch, wire::Revision, wire::Death, wire::Vitals, EntityState,
                            wire::Removal, Flash>;
using FactNumber = std::uint64_t;

class Journal {
 public:
  /// A fact about something alive keeps only the means to look it up, so a resend tells the present
  /// truth, and says nothing where a later fact has overtaken it.
  struct Fact {
    struct Died {
      wire::Death death;
      Tick end;  // When the bullet would have been gone anyway.
    };
    using Subject = std::variant<sim::BulletRef, sim::BulletRevised, Died, Seat, sim::EntityChanged,
                                 wire::Removal, Flash>;

    FactNumber number = 0;
    Subject subject;
  };

  explicit Journal(const sim::Game& game);

  /// Call after every step.
  void note_events(const sim::World& world);
  /// Call before every snapshot. Of a thing that has changed several times, it notes the last.
  void note_changes(const sim::World& world);

  /// The facts that no snapshot has had yet, as they were noted. Their numbers are consecutive.
  [[nodiscard]] std::span<const Record> fresh() const { return fresh_; }
  [[nodiscard]] FactNumber first_fresh() const { return next_ - fresh_.size(); }
  /// Call after every snapshot.
  void clear_fresh() { fresh_.clear(); }

  /// The facts with these numbers that are still kept.
  [[nodiscard]] std::span<const Fact> facts_in(link::Span numbers) const;

  /// What there is to say of a fact now, if it still matters. A death, removal or flash numbered
  /// below `past_until` does not: whoever is asking was not there yet, or has had it.
  [[nodiscard]] std::optional<Record> recall(const Fact& fact, const sim::World& world,
                                             FactNumber past_until) const;

  [[nodiscard]] bool needs_compacting() const { return facts_.size() >= compact_at_; }
  /// Drops the facts that `recall` has nothing to say of.
  void compact(const sim::World& world, FactNumber past_until);

 private:
  struct SeatFact {
    wire::Vitals vitals;
    FactNumber number = 0;
  };

  void reserve_for_pools(const sim::World& world);
  void append(const Record& record, const Fact::Subject& subject);

  FactNumber next_ = 0;
  std::size_t compact_at_;
  std::size_t pools_reserved_for_ = 0;
  std::vector<Fact> facts_;
  std::vector<Record> fresh_;
  std::vector<Fact::Subject> changes_;  // Since the last snapshot.
  std::vector<SeatFact> seats_;
};

}  // namespace volley::replication
