// One session of a C client, with the source of tokens that it runs on.
#pragma once

#include "client_stub/c_api/event_builder.hpp"
#include "client_stub/library/given_tokens.hpp"
#include "client_stub/library/poor_network.hpp"

namespace volley::client::c_api {

class Connection {
 public:
  /// The first of those that the program gives, or where to fetch them all.
  using Tokens = std::variant<link::ConnectToken, std::unique_ptr<TokenSource>>;

  /// The network must outlive the connection.
  Connection(Network& network, Impairment impairment, Tokens tokens);
  /// Leaves the room, giving up the seat.
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// `seconds` is the caller's clock. It is rejected if that has gone back.
  [[nodiscard]] Outcome update(double seconds);
  void set_input(const volley_input& input);
  void leave() { session_.leave(now_); }
  /// Supplies a token for reconnecting. It is rejected unless the session is waiting for one.
  [[nodiscard]] Outcome renew(link::ConnectToken token);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] std::span<const volley_event> events() const { return event_builder_.events(); }
  [[nodiscard]] volley_status status() const;

 private:
  [[nodiscard]] TokenSource& source_of(Tokens tokens);
  [[nodiscard]] std::uint8_t reach_for(float distance) const;
  void measure_traffic();

  PoorNetwork network_;
  GivenTokens given_tokens_;
  std::unique_ptr<TokenSource> fetched_tokens_;
  Session session_;
  EventBuilder event_builder_;

  std::optional<double> first_seconds_;
  link::Time now_;
  link::Time measured_at_;
  std::uint64_t measured_bytes_ = 0;
  float bytes_per_second_ = 0;
  std::string reason_;
};

}  // namespace volley::client::c_api
