// One session of a C client, with the sockets and the source of tokens that it runs on.
#pragma once

#include "client_stub/c_api/event_builder.hpp"
#include "client_stub/library/given_tokens.hpp"
#include "client_stub/net/join.hpp"
#include "client_stub/net/poor_network.hpp"
#include "client_stub/net/udp_network.hpp"

namespace volley::client::c_api {

class Connection {
 public:
  Connection(Impairment impairment, link::ConnectToken token);
  Connection(Impairment impairment, Url server, link::Ticket ticket, std::string api_key);
  /// Leaves the room, giving up the seat.
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// `seconds` is the caller's clock. Throws Rejection if that has gone back.
  void update(double seconds);
  void set_input(const volley_input& input);
  void leave() { session_.leave(now_); }
  /// Supplies a token for reconnecting. Throws Rejection unless the session is waiting for one.
  void renew(link::ConnectToken token);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] std::span<const volley_event> events() const { return event_builder_.events(); }
  [[nodiscard]] volley_status status() const;

 private:
  [[nodiscard]] std::uint8_t reach_for(float distance) const;
  void measure_traffic();
  void explain_ending();

  UdpNetwork real_network_;
  PoorNetwork network_;
  GivenTokens given_tokens_;
  std::optional<HttpClient> http_;
  std::optional<JoinUrl> join_url_;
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
