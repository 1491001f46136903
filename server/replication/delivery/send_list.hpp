// The send list of one snapshot: every record that any of a room's clients lacks, with who lacks
// it.
#pragma once

#include "protocol/schema/packets_generated.h"
#include "server/replication/records.hpp"
#include "server/replication/thing.hpp"

namespace volley::replication {

/// Counts the items of all of a room's send lists, so that an acknowledged datagram names a range.
using ItemNumber = std::uint64_t;

/// Tells a client to drop its copy of a thing, which has changed outside its view.
struct Exited {
  Thing thing;
};

/// An event, which is worth sending until the tick `until`.
struct TimedEvent {
  std::variant<wire::Death, wire::Removal, Flash, HitReport> event;
  Tick until;
};

/// What an item is about, which decides what is sent again if it is lost. `monostate` is for what
/// is never sent again: a pose, or the launch of a bullet that has died already.
using Subject = std::variant<std::monostate, Thing, Exited, TimedEvent>;

struct Item {
  Record record;
  Subject subject;
  std::optional<Kinematics> kinematics;
  bool is_fresh = false;       // It has happened or changed since the last snapshot.
  SeatSet already_knew;        // Clients that were sent an earlier state of it.
  SeatSet left_out;            // Clients that lack it, and whose snapshots had no room for it.
  const Plan* plan = nullptr;  // A bullet's, which lies in the world.
};

struct SendList {
  ItemNumber first_number = 0;
  wire::Form form = wire::Form::plain;  // The best that all of the room's clients can read.
  /// Poses come first, and bullets last, in the order of their ids.
  std::vector<Item> items;
  /// For each item, the clients that lack it.
  std::vector<SeatSet> lacking;
  /// By seat, whoever lacks them. Only those of taken seats are set.
  std::array<wire::Pose, max_seats> poses;
  /// The clients that have no view and lack only the fresh items, and so can share one encoding.
  SeatSet up_to_date;
  // Whether any item is one of these, for which datagrams must leave more to spare.
  bool has_hits = false;
  bool has_fields = false;

  /// The most bytes that any one item takes.
  [[nodiscard]] std::size_t largest_record() const {
    return has_fields ? sizeof(fb::Field) + FieldValue::max_bytes : sizeof(fb::Shot);
  }

  /// Returns who was sent the item. Ask only once every client's snapshot is written.
  [[nodiscard]] SeatSet recipients(std::size_t at) const {
    return lacking[at] & ~items[at].left_out;
  }

  void add(const SeatSet& for_whom, const Item& item) {
    if (for_whom.none()) return;
    items.push_back(item);
    lacking.push_back(for_whom);
    if (!item.is_fresh) up_to_date &= ~for_whom;
  }
};

/// `SendList::lacking` transposed into a bit for each item by seat, so that no client has to go
/// through the whole list.
class LackedItems {
 public:
  void reserve(std::size_t items) { groups_.reserve(items / group_items + 1); }

  void read(std::span<const SeatSet> lacking);

  /// Visits the index of each item that the seat lacks, in order.
  template <class Visit>
  void for_each(Seat seat, Visit visit) const {
    for (std::uint32_t group = 0; group < groups_.size(); ++group)
      sim::for_each_bit(groups_[group][seat / group_items][seat % group_items], group * group_items,
                        visit);
  }

 private:
  static constexpr std::uint32_t group_items = 64;
  using Square = std::array<std::uint64_t, group_items>;  // A word for each of 64 seats.

  std::vector<std::array<Square, max_seats / group_items>> groups_;
};

}  // namespace volley::replication
