// One player's stay in a room. When the connection is lost it makes a new one, with a new socket
// and a new token, for as long as the server keeps the seat.
#pragma once

#include "client_stub/library/client.hpp"
#include "client_stub/library/network.hpp"

namespace volley::client {

class Session {
 public:
  enum class State : std::uint8_t { connecting, playing, reconnecting, ended };

  /// Both must outlive it.
  Session(Network& network, TokenSource& tokens);
  ~Session();

  /// Takes in what has arrived, then sends what is due. Call it every frame.
  void poll(link::Time now);
  /// Holds until it is set again.
  void set_intent(const Intent& intent);
  /// See `Client::send`. One that is on its way when the connection is lost may not arrive.
  [[nodiscard]] bool send(std::string_view name, std::string_view json);
  /// See `Client::watch_pool`. It holds across reconnections.
  void watch_pool(bool on);
  /// Gives up the seat.
  void leave(link::Time now);

  [[nodiscard]] State state() const;
  /// Nothing until it has ended.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] std::uint32_t reconnections() const { return reconnections_; }

  /// The newest connection that has played, so it has a replica and a pilot. Null before the first.
  /// It lasts until the next `poll`.
  [[nodiscard]] const Client* client() const;

  /// What happened in the last `poll`. A new connection tells of everyone's joining again.
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const ShotEvent> shot_events() const { return shot_events_; }
  [[nodiscard]] std::span<const Message> messages() const { return messages_; }

 private:
  struct Connection;

  void run(Connection& connection, link::Time now);
  void check_current(link::Time now);
  void check_next(link::Time now);
  void dial(link::Time now);
  void fail_attempt(Failure failure, link::Time now);

  Network& network_;
  TokenSource& tokens_;
  Caller caller_;
  std::unique_ptr<Connection> current_;
  std::unique_ptr<Connection> next_;      // On its way to playing.
  std::optional<link::Time> give_up_at_;  // While the current one is in trouble.
  link::Time next_request_;
  bool awaits_token_ = false;
  bool watches_pool_ = false;
  std::uint32_t reconnections_ = 0;
  Intent intent_;
  std::optional<Failure> failure_;
  std::vector<Event> events_;
  std::vector<ShotEvent> shot_events_;
  std::vector<Message> messages_;
};

}  // namespace volley::client
