// Which worker has a room, and which should get a new one. Only the main thread uses it.
#pragma once

#include <map>
#include <unordered_map>

#include "server/host/threads/mailbox.hpp"

namespace volley::host {

class Placement {
 public:
  /// One mailbox for each worker. They must outlive the placement.
  explicit Placement(std::vector<const Mailbox*> mailboxes)
      : mailboxes_(std::move(mailboxes)), in_flight_(mailboxes_.size()) {}

  /// Returns the worker whose report has the room, also as one that has just ended, or nullopt.
  [[nodiscard]] std::optional<std::size_t> worker_with(const std::string& room) const;
  /// Returns the worker that has the room or that it is pinned to, or else the least loaded.
  [[nodiscard]] std::size_t worker_for(const std::string& room, link::Time now);
  /// For a player who names no room: a worker with space in a public room, or the least loaded.
  [[nodiscard]] std::size_t worker_for_public_room(int seats_per_room, link::Time now);

  /// Keeps the room's name with that worker for a token's lifetime from `from`, even if the room
  /// ends. Otherwise two players with tokens for one room could make it on two workers.
  void pin(const std::string& room, std::size_t worker, link::Time from);

  // Requests count as load from when they are sent until the worker's report shows them, so that a
  // burst does not all go to one worker.
  void note_sent(std::size_t worker) { ++in_flight_[worker].requests; }
  void note_answered(std::size_t worker);

 private:
  static constexpr std::size_t max_pins = 65536;

  struct Pin {
    std::string room;
    std::size_t worker = 0;
  };
  using Pins = std::multimap<link::Time, Pin>;  // By when they end.

  struct InFlight {
    std::size_t requests = 0;
    /// The public seats that will be left once those requests have run.
    std::optional<std::size_t> public_seats;
  };

  void unpin_expired(link::Time now);
  void unpin(Pins::iterator entry);
  [[nodiscard]] std::size_t least_loaded(link::Time now) const;
  [[nodiscard]] bool takes_joins(std::size_t worker, link::Time now) const;

  std::vector<const Mailbox*> mailboxes_;
  std::vector<InFlight> in_flight_;
  Pins pins_;
  std::unordered_map<std::string_view, Pins::iterator> by_room_;
};

}  // namespace volley::host
