// The reliable messages between a room and its clients: who is sent which, and which are accepted.
#pragma once

#include "protocol/schema/messages_generated.h"
#include "server/host/rooms/match_runner.hpp"
#include "server/host/rooms/message_queue.hpp"
#include "server/host/rooms/seats.hpp"
#include "server/replication/encoding/messages.hpp"

namespace volley::host {

/// Each `age_ticks` argument is the room's age, which counts on while the match is paused.
class MessageRelay {
 public:
  /// The seats and the runner must outlive the relay.
  MessageRelay(std::string room_name, Seats& seats, const MatchRunner& runner)
      : room_name_(std::move(room_name)), seats_(seats), runner_(runner) {}

  /// Returns the message for the game's rules that a client's message holds, or null if it holds
  /// none. Closes a peer that sends a malformed one, or too many messages of any kind.
  [[nodiscard]] const fb::GameMessage* accept(Peer& peer, const fb::ClientMessage& message,
                                              std::int64_t age_ticks) const;

  /// Sends the current level's definitions, which a client loads before it plays.
  void send_welcome(Peer& peer);
  /// Brings a client that starts to play up to date: the players, the published values, its
  /// session's outbox, and any pause, result or drain.
  void send_room_state(Peer& peer, std::int64_t age_ticks);

  // These go to the clients that are playing.
  void send_joined(Seat seat, Tick tick);
  void send_left(Seat seat, Tick tick);
  void send_drain_warning(std::uint32_t seconds, std::int64_t age_ticks);
  /// Sends what the match's last step produced: kills, the rules' messages and values, a pause or
  /// its end, and pool readings. `was_paused` is the state before that step.
  void send_step_output(bool was_paused, std::int64_t age_ticks);
  /// Queues the messages and values of the last step, as `send_step_output` does.
  void queue_messages();
  /// For a match that is over. Sends the messages whose turn has come, and after the last of them
  /// the result. Returns true once nothing more is waiting.
  bool send_last_messages();
  /// Drops what an earlier match's rules have left waiting.
  void forget_waiting() {
    waiting_ = {};
    failure_.clear();
  }
  /// Tells the clients that the script's failure has paused the match, now and as they come.
  void send_failure(bool was_paused);

 private:
  [[nodiscard]] int tick_rate() const { return runner_.game().tick_rate; }
  [[nodiscard]] const sim::World& world() const { return runner_.match().world(); }

  void broadcast(link::Bytes message);
  void send_waiting();
  void send_pool_readings();

  std::string room_name_;
  Seats& seats_;
  const MatchRunner& runner_;
  replication::MessageWriter writer_;
  MessageQueue waiting_;
  std::string failure_;  // As JSON. Empty unless it has paused the match.
  bool has_sent_result_ = false;
  std::optional<std::int64_t> drain_ends_at_;  // As the room's age. Nullopt if there is no drain.
};

}  // namespace volley::host
