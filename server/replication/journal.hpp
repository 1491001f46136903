// A room's numbered list of the facts that every client must get: launches, early deaths, vitals.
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

using Record = std::variant<Launch, wire::Death, wire::Vitals>;
using FactNumber = std::uint64_t;

class Journal {
 public:
  /// A fact keeps only the means to look its subject up, so a resend tells the present truth.
  struct Fact {
    struct Died {
      wire::Death death;
      Tick end;  // When the bullet would have been gone anyway.
    };

    FactNumber number = 0;
    std::variant<sim::BulletRef, Died, Seat> subject;
  };

  explicit Journal(const sim::Game& game);

  /// Call after every step.
  void note_events(const sim::World& world);
  /// Call before every snapshot.
  void note_vitals(const sim::World& world);

  /// The facts that no snapshot has had yet, as they were noted. Their numbers are consecutive.
  [[nodiscard]] std::span<const Record> fresh() const { return fresh_; }
  [[nodiscard]] FactNumber first_fresh() const { return next_ - fresh_.size(); }
  /// Call after every snapshot.
  void clear_fresh() { fresh_.clear(); }

  /// The facts with these numbers that are still kept.
  [[nodiscard]] std::span<const Fact> facts_in(link::Span numbers) const;

  /// What there is to say of a fact now, if it still matters. A death numbered below `deaths_from`
  /// does not: whoever is asking never knew the bullet, or knows that it is dead.
  [[nodiscard]] std::optional<Record> recall(const Fact& fact, const sim::World& world,
                                             FactNumber deaths_from) const;

  [[nodiscard]] bool needs_compacting() const { return facts_.size() >= compact_at_; }
  /// Drops the facts that `recall` has nothing to say of.
  void compact(const sim::World& world, FactNumber deaths_from);

 private:
  struct SeatFact {
    wire::Vitals vitals;
    FactNumber number = 0;
  };

  void reserve_for_pools(const sim::World& world);
  void append(const Record& record, const decltype(Fact::subject)& subject);

  FactNumber next_ = 0;
  std::size_t compact_at_;
  std::size_t pools_reserved_for_ = 0;
  std::vector<Fact> facts_;
  std::vector<Record> fresh_;
  std::vector<SeatFact> seats_;
};

}  // namespace volley::replication
