// Keeps track of what each of a room's clients lacks, and draws up the agenda of each snapshot.
#pragma once

#include "protocol/link/channel.hpp"
#include "server/replication/delivery/sent_log.hpp"
#include "server/replication/delivery/subscriber.hpp"
#include "server/replication/relevancy/interest.hpp"

namespace volley::replication {

class Replicator {
 public:
  /// Both must outlive it.
  Replicator(const sim::World& world, const content::NetworkSettings& network);

  /// Call after every step that is not of a pause.
  void note_events();
  /// For a client that starts with an empty replica.
  void subscribe(Seat seat, bool is_new_session);

  // A snapshot takes these three, in this order.

  /// For each client that gets it: finds out what that client has lost.
  void settle(Subscriber& subscriber, link::Channel& channel);
  void build_send_list(SendList& send_list);
  /// Notes who was sent what, and lists the bullets that budgets have held back.
  void close(const SendList& send_list, std::vector<sim::Deferral>& deferrals);

  /// The seats that this snapshot has given up on. Their replicas can no longer be put right.
  [[nodiscard]] const SeatSet& left_behind() const { return left_behind_; }

 private:
  /// Something that a client may lack.
  struct Listed {
    Thing thing;
    LifeId id;  // An entity's too.
    pool::Row last_seen = pool::Slot::not_active;

    // Without a branch, which a sort would mispredict half of the time.
    friend bool operator<(const Listed& a, const Listed& b) {
      const int types = static_cast<int>(a.thing.type) - static_cast<int>(b.thing.type);
      return types * (std::int64_t{1} << 32) + (a.id - b.id) < 0;
    }
  };

  struct OwedEvent {
    TimedEvent timed;
    SeatSet seats;
    bool is_fresh = false;
  };

  void reserve_for_pools();
  void list(const Thing& thing, ReplicationState::Entry& entry,
            pool::Row last_seen = pool::Slot::not_active);
  void list_as_changed(const Thing& thing, std::uint32_t id,
                       pool::Row last_seen = pool::Slot::not_active);
  void owe_again(const Subject& subject, const SeatSet& seats);
  void owe_endings();
  void list_changes();
  void list_what_is_in_view();

  void put_in_order();

  void add_poses(SendList& send_list) const;
  void add_events(SendList& send_list);
  void add_thing(SendList& send_list, const Listed& listed);
  /// The launch of that bullet, if it was since the last snapshot.
  [[nodiscard]] const Launch* fresh_launch(LifeId id) const;
  [[nodiscard]] SeatSet interest_in(const Launch& launch) const;
  void note_sent(const Item& item, const SeatSet& recipients,
                 std::vector<sim::Deferral>& deferrals);

  const sim::World& world_;
  const content::NetworkSettings& network_;
  Interest interest_;
  ReplicationState state_;
  RelevancyCache cache_;
  SentLog sent_log_;
  ItemNumber next_number_ = 0;
  std::size_t pools_reserved_for_ = SIZE_MAX;
  std::size_t most_items_ = 0;
  bool has_newcomer_ = false;
  SeatSet left_behind_;

  sim::Events pending_;              // Since the last snapshot.
  std::vector<wire::Death> deaths_;  // For each of the news's.
  std::vector<wire::Vitals> vitals_;
  std::vector<Listed> listed_;  // In order, up to those added since the last snapshot.
  std::vector<Listed> spare_list_;
  std::vector<OwedEvent> owed_;
  std::vector<Interest::Viewer> viewers_;
  std::vector<ItemNumber> oldest_in_flight_;  // For each of the viewers.
};

}  // namespace volley::replication
