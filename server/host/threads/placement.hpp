// Which worker has a room, and which should get a new one. Only the main thread uses it.
#pragma once

#include <list>
#include <unordered_map>

#include "server/host/threads/mailbox.hpp"

namespace volley::host {

class Placement {
 public:
  /// By worker. They must outlive it.
  explicit Placement(std::vector<const Mailbox*> mailboxes)
      : mailboxes_(std::move(mailboxes)), on_the_way_(mailboxes_.size()) {}

  [[nodiscard]] std::optional<std::size_t> worker_with(const std::string& room) const;
  /// The same, or else the least loaded worker.
  [[nodiscard]] std::size_t worker_for(const std::string& room, link::Time now);
  /// For a player who names no room: a worker with space in a public room, or the least loaded.
  [[nodiscard]] std::size_t worker_for_anyone(int seats_a_room, link::Time now);

  /// For as long as a token lasts, the room stays with that worker even if it ends. Otherwise two
  /// players with tokens for one room could make it on two workers.
  void remember(const std::string& room, std::size_t worker, link::Time now);

  // Requests count as load from when they are sent until the worker's report shows them, so that a
  // burst does not all go to one worker.
  void note_sent(std::size_t worker) { ++on_the_way_[worker].requests; }
  void note_answered(std::size_t worker);

 private:
  static constexpr std::size_t max_remembered = 65536;

  struct Memory {
    std::string room;
    std::size_t worker = 0;
    link::Time until;
  };

  struct OnTheWay {
    std::size_t requests = 0;
    /// What will be left of the public seats, once they have arrived.
    std::optional<std::size_t> public_seats;
  };

  [[nodiscard]] std::size_t least_loaded(link::Time now) const;
  [[nodiscard]] bool takes_joins(std::size_t worker, link::Time now) const;

  std::vector<const Mailbox*> mailboxes_;
  std::vector<OnTheWay> on_the_way_;
  std::list<Memory> memories_;  // The oldest first.
  std::unordered_map<std::string_view, std::list<Memory>::iterator> by_room_;
};

}  // namespace volley::host
