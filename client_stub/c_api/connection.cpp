#include "client_stub/c_api/connection.hpp"

#include <cmath>

#include "client_stub/c_api/platform.hpp"

namespace volley::client::c_api {
namespace {

using Seconds = std::chrono::duration<double>;

// Thirty years, which leaves the link's nanoseconds far from overflowing.
constexpr double max_connection_seconds = 1e9;

Angle angle_from(double turn_radians) {
  constexpr double half_turn = std::numbers::pi;
  return Angle::wrapped(
      std::lround(std::remainder(turn_radians, 2 * half_turn) / half_turn * Angle::half_turn));
}

std::uint8_t share_of_255(double share) {
  return static_cast<std::uint8_t>(std::lround(std::min(share, 1.0) * UINT8_MAX));
}

volley_state public_state(Session::State state) {
  switch (state) {
    case Session::State::connecting: return VOLLEY_CONNECTING;
    case Session::State::playing: return VOLLEY_PLAYING;
    case Session::State::reconnecting: return VOLLEY_RECONNECTING;
    case Session::State::ended: break;
  }
  return VOLLEY_ENDED;
}

// Endings are grouped by how a game would react. The status's `reason` text tells them apart.
volley_ending public_ending(Ending ending) {
  switch (ending) {
    case Ending::left: return VOLLEY_ENDING_LEFT;
    case Ending::match_over: return VOLLEY_ENDING_MATCH_OVER;
    case Ending::unreachable:
    case Ending::join_unanswered:
    case Ending::no_socket: return VOLLEY_ENDING_UNREACHABLE;
    case Ending::token_expired:
    case Ending::bad_ticket:
    case Ending::unauthorized:
    case Ending::join_refused: return VOLLEY_ENDING_REFUSED;
    case Ending::room_full: return VOLLEY_ENDING_ROOM_FULL;
    case Ending::server_full:
    case Ending::draining: return VOLLEY_ENDING_SERVER_FULL;
    case Ending::wrong_version:
    case Ending::wrong_protocol: return VOLLEY_ENDING_WRONG_VERSION;
    case Ending::timed_out:
    case Ending::too_slow:
    case Ending::not_heard:
    case Ending::seat_lost: return VOLLEY_ENDING_LOST;
    case Ending::replaced: return VOLLEY_ENDING_REPLACED;
    case Ending::kicked:
    case Ending::too_talkative: return VOLLEY_ENDING_KICKED;
    case Ending::protocol_error: return VOLLEY_ENDING_MALFORMED;
    case Ending::server_shut_down:
    case Ending::closed_by_server:
    case Ending::room_closed:
    case Ending::rules_failed: break;
  }
  return VOLLEY_ENDING_CLOSED;
}

void add_figures(volley_status& status, const Client& client) {
  status.is_paused = client.is_paused() ? 1 : 0;
  if (const auto seconds = client.drain_seconds())
    status.drain_seconds = static_cast<std::int32_t>(*seconds);
  status.tick = client.replica()->tick().value_or(Tick{}).value;
  status.round_trip = static_cast<float>(Seconds(client.round_trip()).count());
  status.loss = static_cast<float>(client.loss());
  status.corrections =
      static_cast<std::uint32_t>(client.local_player()->prediction().corrections());
  if (const auto pool = client.pool()) {
    status.has_pool = 1;
    status.pool_active = pool->active;
    status.pool_parked = pool->parked;
    status.pool_hard_cap = pool->hard_cap;
    status.pool_soft_cap = pool->soft_cap;
    status.pool_created = pool->created;
    status.pool_refused = pool->refused;
  }
}

}  // namespace

Connection::Connection(Network& network, Impairment impairment, Tokens tokens)
    : network_(network, impairment), session_(network_, source_of(std::move(tokens))) {}

TokenSource& Connection::source_of(Tokens tokens) {
  if (auto* first = std::get_if<link::ConnectToken>(&tokens)) {
    given_tokens_.give(std::move(*first));
    return given_tokens_;
  }
  fetched_tokens_ = std::get<std::unique_ptr<TokenSource>>(std::move(tokens));
  return *fetched_tokens_;
}

Connection::~Connection() { leave(); }

Outcome Connection::update(double seconds) {
  const double elapsed = seconds - first_seconds_.value_or(seconds);
  if (elapsed > max_connection_seconds)
    return {VOLLEY_BAD_ARGUMENT, "the time has leapt ahead by years; give it in seconds"};
  const link::Time now(std::chrono::round<link::Duration>(Seconds(std::max(elapsed, -1.0))));
  if (now < now_) return {VOLLEY_BAD_ARGUMENT, "the time has gone back; use a monotonic clock"};
  first_seconds_ = first_seconds_.value_or(seconds);
  now_ = now;

  session_.poll(now);
  event_builder_.update(session_);
  measure_traffic();
  if (const auto& failure = session_.failure(); failure && reason_.empty())
    reason_ = explanation_of(*failure);
  return {};
}

void Connection::measure_traffic() {
  const double seconds = Seconds(now_ - measured_at_).count();
  if (seconds < 1) return;
  const std::uint64_t bytes = session_.client() != nullptr ? session_.client()->payload_bytes() : 0;
  // A new connection counts from 0 again.
  const std::uint64_t gained = bytes >= measured_bytes_ ? bytes - measured_bytes_ : bytes;
  bytes_per_second_ = static_cast<float>(static_cast<double>(gained) / seconds);
  measured_bytes_ = bytes;
  measured_at_ = now_;
}

void Connection::set_input(const volley_input& input) {
  const double x = input.move_x;
  const double y = input.move_y;
  session_.set_intent({.heading = angle_from(std::atan2(y, x)),
                       .aim = angle_from(input.aim),
                       .throttle = share_of_255(std::hypot(x, y)),
                       .buttons = static_cast<Buttons>(input.buttons),
                       .reach = reach_for(input.aim_distance)});
}

// An intent has one reach, as a fraction of a lob's range, so the first lob weapon held sets the
// scale.
std::uint8_t Connection::reach_for(float distance) const {
  const Client* client = session_.client();
  if (distance <= 0 || client == nullptr) return Intent::full_reach;
  const Definitions& game = client->replica()->game();
  for (const Arm& arm : client->local_player()->prediction().own().arms) {
    const Pattern& pattern = game.weapons[arm.weapon].pattern;
    const Ballistics& ballistics = game.bullet_kinds[pattern.bullet].ballistics;
    const double range = ballistics.phases[0].speed.to_double() * ballistics.end_of(0);
    if (ballistics.phases[0].movement == Movement::lob && !pattern.aimed && range > 0)
      return share_of_255(distance / range);
  }
  return Intent::full_reach;
}

Outcome Connection::renew(link::ConnectToken token) {
  if (status().wants_token == 0)
    return {VOLLEY_WRONG_STATE, "no token is wanted; see wants_token in the status"};
  given_tokens_.give(std::move(token));
  return {};
}

volley_status Connection::status() const {
  const std::optional<Failure>& failure = session_.failure();
  volley_status status{.state = public_state(session_.state()),
                       .reason = "",
                       .result = "",
                       .wants_token = !failure && given_tokens_.is_wanted() ? 1 : 0,
                       .drain_seconds = -1,
                       .bytes_per_second = bytes_per_second_,
                       .reconnections = session_.reconnections()};
  if (failure) {
    status.ending = public_ending(failure->ending);
    status.reason = (reason_.empty() ? failure->message : reason_).c_str();
  }
  if (const std::optional<std::string>& result = session_.result()) status.result = result->c_str();
  if (const Client* client = session_.client()) add_figures(status, *client);
  return status;
}

}  // namespace volley::client::c_api
