// One player's session in a room. When the connection is lost, the session reconnects with a new
// socket and a new token, for as long as the server keeps the seat.
#pragma once

#include "client_stub/library/client.hpp"
#include "client_stub/library/network.hpp"

namespace volley::client {

class Session {
 public:
  enum class State : std::uint8_t { connecting, playing, reconnecting, ended };

  /// Both arguments must outlive the session.
  Session(Network& network, TokenSource& tokens);
  ~Session();

  /// Processes what has arrived, then sends what is due. Call it every frame.
  void poll(link::Time now);
  /// The intent applies until it is set again.
  void set_intent(const Intent& intent);
  /// See `Client::send`. A message in flight when the connection is lost may not arrive.
  [[nodiscard]] bool send(std::string_view name, std::string_view json);
  /// See `Client::watch_pool`. The setting persists across reconnections.
  void watch_pool(bool on);
  /// See `Client::watch_hits`. It is for the connections that are yet to be made.
  void watch_hits() {
    watches_hits_ = true;
    caller_.oldest_version = 2;
  }
  /// See `Client::follow`. The setting persists across reconnections.
  void follow(std::optional<Seat> seat);
  /// Ends the session, and gives up the seat.
  void leave(link::Time now);

  [[nodiscard]] State state() const;
  /// Why the session ended, or `nullopt` until it has.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  /// The match's result as JSON. A player who comes back after the match has ended gets it too.
  [[nodiscard]] const std::optional<std::string>& result() const { return result_; }
  [[nodiscard]] std::uint32_t reconnections() const { return reconnections_; }

  /// The newest connection that has started playing, so it has a replica and a local player. Null
  /// before the first. Valid until the next `poll`.
  [[nodiscard]] const Client* client() const;

  /// What happened in the last `poll`. After a reconnection, every player's join is reported again.
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const ShotEvent> shot_events() const { return shot_events_; }
  [[nodiscard]] std::span<const HitReport> hits() const { return hits_; }
  [[nodiscard]] std::span<const Message> messages() const { return messages_; }

 private:
  struct Connection;

  void run(Connection& connection, link::Time now);
  void check_current(link::Time now);
  void check_next(link::Time now);
  void try_connect(link::Time now);
  void fail_attempt(Failure failure, link::Time now);

  Network& network_;
  TokenSource& tokens_;
  Caller caller_;
  std::unique_ptr<Connection> current_;
  std::unique_ptr<Connection> next_;      // A connection attempt that is not playing yet.
  std::optional<link::Time> give_up_at_;  // Set while `current_` is silent or lost.
  link::Time next_request_;
  bool awaits_token_ = false;
  bool watches_pool_ = false;
  bool watches_hits_ = false;
  std::optional<Seat> followed_;
  std::uint32_t reconnections_ = 0;
  Intent intent_;
  std::optional<Failure> failure_;
  std::optional<std::string> result_;
  std::vector<Event> events_;
  std::vector<ShotEvent> shot_events_;
  std::vector<HitReport> hits_;
  std::vector<Message> messages_;
};

}  // namespace volley::client
