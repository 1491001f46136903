// Keeps track of what each of a room's clients lacks, and builds the send list of each snapshot.
#pragma once

#include "protocol/link/channel.hpp"
#include "server/replication/delivery/lookup.hpp"
#include "server/replication/delivery/replication_state.hpp"
#include "server/replication/delivery/sent_log.hpp"
#include "server/replication/delivery/subscriber.hpp"

namespace volley::replication {

class Replicator {
 public:
  /// Both must outlive it.
  Replicator(const sim::World& world, const content::NetworkSettings& network);

  /// Call after every step that is not of a pause.
  void note_events();
  /// For a client that starts with an empty replica.
  void subscribe(Seat seat, bool is_new_session);

  // A snapshot takes these three, in this order. `PacketWriter` runs between the last two.
  /// Call for each client that gets the snapshot. It finds out what that client has lost.
  void settle(Subscriber& subscriber, link::Channel& channel);
  void build_send_list(SendList& send_list);
  /// Notes who was sent what, and lists the bullets that budgets have held back.
  void close(const SendList& send_list, std::vector<sim::Deferral>& deferrals);

  /// The clients that have lacked a removal for so long that their replicas cannot be put right.
  [[nodiscard]] const SeatSet& left_behind() const { return left_behind_; }
  /// Whether a script has given a bullet a course that the plain form cannot hold.
  [[nodiscard]] bool needs_compact_form() const { return bullets_.needs_compact_form(); }

 private:
  /// A thing that a client may lack, queued for the next send list.
  struct Listed {
    Thing thing;
    LifeId id;  // Or an entity's id, or the seat.
    pool::Row last_seen = pool::Slot::not_active;

    // By type and then id, without a branch, which a sort would mispredict half of the time.
    friend bool operator<(const Listed& a, const Listed& b) {
      const int types = static_cast<int>(a.thing.type) - static_cast<int>(b.thing.type);
      return types * (std::int64_t{1} << 32) + (a.id - b.id) < 0;
    }
  };

  /// An event that these clients lack, queued for the next send list.
  struct OwedEvent {
    TimedEvent timed;
    SeatSet seats;
    bool is_fresh = false;
  };

  /// What has happened since the last snapshot.
  struct Pending {
    std::vector<sim::BulletLaunched> launches;
    std::vector<sim::BulletRef> revisions;
    std::vector<UnforeseenDeath> deaths;
    std::vector<sim::EntityRef> changes;
    std::vector<sim::EntityRemoved> removals;
    std::vector<Flash> flashes;
    std::vector<sim::HitDealt> hits;

    void clear() {
      const auto clear_each = [](auto&... lists) { (lists.clear(), ...); };
      clear_each(launches, revisions, deaths, changes, removals, flashes, hits);
    }
  };

  [[nodiscard]] Lookup lookup() const { return {world_, interest_, bullets_, entities_, fields_}; }
  void reserve_for_pools();
  void list(const Thing& thing, ReplicationState::Entry& entry,
            pool::Row last_seen = pool::Slot::not_active);
  void list_as_changed(const Thing& thing, std::uint32_t id,
                       pool::Row last_seen = pool::Slot::not_active);
  void queue_again(const Subject& subject, const SeatSet& seats);
  void queue_events();
  void list_changes();
  void list_fields();
  void list_what_is_in_view();
  void sort_listed();
  void add_poses(SendList& send_list) const;
  void add_events(SendList& send_list);
  void add_thing(SendList& send_list, const Listed& listed);
  /// Returns that bullet's launch if it was since the last snapshot, and else null.
  [[nodiscard]] const Launch* fresh_launch(LifeId id) const;
  [[nodiscard]] SeatSet interest_in(const Launch& launch) const;
  void note_sent(const Item& item, const SeatSet& recipients,
                 std::vector<sim::Deferral>& deferrals);

  const sim::World& world_;
  const content::NetworkSettings& network_;
  BulletReckoning bullets_;
  EntityReckoning entities_;
  FieldReckoning fields_;
  Interest interest_;
  ReplicationState state_;
  RelevancyCache cache_;
  SentLog sent_log_;
  ItemNumber next_number_ = 0;
  std::size_t pools_reserved_for_ = SIZE_MAX;
  std::size_t most_items_ = 0;
  bool has_newcomer_ = false;
  SeatSet left_behind_;
  SeatSet watching_hits_;
  SeatSet reading_compact_;

  Pending pending_;
  std::vector<wire::Vitals> vitals_;     // By seat, as of the last snapshot.
  SeatSet players_seats_;                // The others are spectators'.
  std::vector<LastTeleport> teleports_;  // By seat.
  std::vector<Listed> listed_;           // Sorted, up to those added since the last snapshot.
  std::vector<Listed> spare_list_;
  std::vector<OwedEvent> owed_;
  std::vector<Interest::Viewer> viewers_;     // The clients that get this snapshot.
  std::vector<ItemNumber> oldest_in_flight_;  // For each of the viewers.
};

}  // namespace volley::replication
