// All that any of a room's clients lacks at one snapshot, and who has then been sent what.
#pragma once

#include "server/replication/delivery/replication_state.hpp"
#include "server/replication/encoding/records.hpp"

namespace volley::replication {

/// Numbers the items of all of a room's agendas.
using ItemNumber = std::uint64_t;

/// That something which a client holds has changed outside its view.
struct Exited {
  Thing thing;
};

/// An event, which is of no more use from the tick `until` on.
struct TimedEvent {
  std::variant<wire::Death, wire::Removal, Flash> event;
  Tick until;
};

/// What an item is about, and so what has to be done if it is lost. A pose is not sent again, nor
/// is the launch of a bullet that has died already.
using Subject = std::variant<std::monostate, Thing, Exited, TimedEvent>;

/// How something moves, for working out how soon it matters to a player.
struct Kinematics {
  Vec position;
  Vec velocity;
  Fixed reach;
  sim::Side side = sim::no_side;
  bool is_harmful = false;
};

struct Item {
  Record record;
  Subject subject;
  std::optional<Kinematics> kinematics;
  bool is_fresh = false;  // It is news since the last snapshot.
  SeatSet told;           // For them it is no first word.
  SeatSet left_out;       // They lack it, and their snapshots had no room for it.
};

struct SendList {
  ItemNumber first_number = 0;
  /// Poses come first, and bullets last, in the order of their ids.
  std::vector<Item> items;
  /// For each item, the clients that lack it.
  std::vector<SeatSet> lacking;
  /// The clients that are told of everything and lack only what is fresh.
  SeatSet up_to_date;

  /// Once every client has had its snapshot.
  [[nodiscard]] SeatSet recipients(std::size_t at) const {
    return lacking[at] & ~items[at].left_out;
  }

  void add(const SeatSet& for_whom, const Item& item) {
    if (for_whom.none()) return;
    pool::prefetch_beyond(items);
    items.push_back(item);
    lacking.push_back(for_whom);
    if (!item.is_fresh) up_to_date &= ~for_whom;
  }
};

/// An agenda's `lacking` turned on its side, so that no client has to go through all of it.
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
