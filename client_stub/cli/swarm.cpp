#include "client_stub/cli/swarm.hpp"

#include <boost/json/parse.hpp>

#include "client_stub/net/udp_network.hpp"
#include "client_stub/net/websocket_network.hpp"
#include "protocol/platform/address_text.hpp"

namespace volley::client {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int max_joins_at_once = 32;

std::unique_ptr<Network> network_for(link::Transport transport, const std::string& websocket_url) {
  if (transport == link::Transport::udp) return std::make_unique<UdpNetwork>();
  return std::make_unique<WebSocketNetwork>(websocket_url);
}

std::string explain(const Failure& failure, link::Transport transport) {
  if (failure.ending == Ending::unreachable && transport == link::Transport::websocket)
    return "no answer over WebSocket; check that the web port is open, and its --public-web-url";
  if (failure.ending == Ending::unreachable && failure.server) {
    return "no answer over UDP from " + platform::to_string(*failure.server) +
           "; check that this port is open, and that it is the server's --public-address";
  }
  switch (failure.ending) {
    case Ending::join_unanswered:
      return failure.message + "; check that the server is running, and --server";
    case Ending::unauthorized: return failure.message + "; give the right key with --api-key-file";
    case Ending::no_socket: return failure.message + "; raise `ulimit -n`, or run fewer bots";
    default: return failure.message;
  }
}

}  // namespace

Swarm::MatchSession::MatchSession(Swarm& swarm, int number)
    : tokens(
          swarm.http_,
          {.room = swarm.options_.room_of_bot(number), .name = "bot-" + std::to_string(number + 1)},
          swarm.options_.api_key, &swarm.websocket_url_),
      session(swarm.network_, tokens) {}

Swarm::Member::Member(Swarm& swarm, int index, link::Time now)
    : number(index),
      bot(index, now),
      hunter(index),
      match(std::make_unique<MatchSession>(swarm, index)) {}

Swarm::Swarm(const Options& options, OnFailure on_failure, link::Time now)
    : options_(options),
      on_failure_(std::move(on_failure)),
      started_(now),
      real_network_(network_for(options.transport, websocket_url_)),
      network_(*real_network_, options.impairment),
      http_(options.server) {}

void Swarm::poll(link::Time now) {
  if (!is_over() && std::ssize(members_) < options_.bots) add_members(now);
  for (Member& member : members_) {
    if (!member.has_stopped) play(member, now);
  }
}

void Swarm::add_members(link::Time now) {
  // If no server answers, the remaining bots would only wait for the same timeout, a few at a time.
  const auto is_unanswered = [](const Member& member) {
    const auto& failure = member.match->session.failure();
    return failure && failure->ending == Ending::join_unanswered;
  };
  const auto is_waiting = [](const Member& member) { return member.match->tokens.is_waiting(); };
  const auto unanswered = std::ranges::count_if(members_, is_unanswered);
  auto waiting = std::ranges::count_if(members_, is_waiting);
  if (unanswered > 0 && unanswered + waiting == std::ssize(members_)) {
    if (waiting == 0) fail(failures_.begin()->first, options_.bots - failed_ - retired_);
    return;
  }
  for (; std::ssize(members_) < options_.bots && waiting < max_joins_at_once; ++waiting) {
    members_.emplace_back(*this, static_cast<int>(members_.size()), now);
  }
}

void Swarm::play(Member& member, link::Time now) {
  Session& session = member.match->session;
  if (member.total.payloads == 0) member.first_heard = now;
  if (options_.style == Options::Style::hunt) {
    member.hunter.play(session);
  } else {
    session.set_intent(member.bot.intent(now));
  }
  session.poll(now);
  member.last_connected = now;
  count(member);

  const std::optional<Failure>& failure = session.failure();
  if (!failure) return;
  if (failure->ending == Ending::match_over) {
    finish(member);
  } else if (failure->ending == Ending::room_closed && member.has_finished &&
             session.client() == nullptr) {
    // The last match keeps the room's name until all its players have been told the result.
    member.match = std::make_unique<MatchSession>(*this, member.number);
  } else {
    member.has_stopped = true;
    fail(explain(*failure, options_.transport), 1);
  }
}

void Swarm::finish(Member& member) {
  // The result is copied verbatim into the summary's JSON, so it must be valid JSON.
  const std::string result = member.match->session.result().value_or("");
  boost::json::error_code not_json;
  std::ignore = boost::json::parse(result, not_json);
  if (!not_json) result_ = result;
  member.has_finished = true;
  if (options_.again) {
    member.earlier = member.total;
    member.match = std::make_unique<MatchSession>(*this, member.number);
  } else {
    member.has_stopped = true;
    ++retired_;
  }
}

void Swarm::count(Member& member) {
  const Session& session = member.match->session;
  const Client* client = session.client();
  if (client == nullptr) return;
  Counts& earlier = member.earlier;
  if (std::exchange(member.match->reconnections, session.reconnections()) !=
      session.reconnections()) {
    ++member.reconnections;
    earlier = member.total;
  } else if (std::ranges::count(session.events(), Event::Kind::level, &Event::kind) > 0) {
    // A new level has a new replica on the same connection.
    earlier = {member.total.snapshots, member.total.bullets_seen, earlier.payloads,
               earlier.payload_bytes, member.total.corrections};
  }
  member.total = {earlier.snapshots + client->replica()->snapshots(),
                  earlier.bullets_seen + client->replica()->bullets_seen(),
                  earlier.payloads + client->payloads(),
                  earlier.payload_bytes + client->payload_bytes(),
                  earlier.corrections + client->local_player()->prediction().corrections()};
  member.kills_seen += std::ranges::count(session.events(), Event::Kind::killed, &Event::kind);
  for (const ShotEvent& shot : session.shot_events()) {
    if (shot.kind == ShotEvent::Kind::confirmed) ++member.shots_confirmed;
    if (shot.kind > ShotEvent::Kind::confirmed) ++member.shots_refused;
  }
}

void Swarm::fail(const std::string& reason, int bots) {
  failed_ += bots;
  if (!failures_.contains(reason)) on_failure_(reason);
  failures_[reason] += bots;
}

void Swarm::leave(link::Time now) {
  for (Member& member : members_) member.match->session.leave(now);
}

const Session* Swarm::first_playing() const {
  for (const Member& member : members_) {
    if (member.match->session.state() == Session::State::playing) return &member.match->session;
  }
  return nullptr;
}

Summary Swarm::summary(link::Time now) const {
  Summary summary{.bots = options_.bots,
                  .result = result_,
                  .seconds = Seconds(now - started_).count(),
                  .failures = failures_};
  double counted = 0;
  int reconnecting = 0;
  int joining = options_.bots - failed_ - retired_;
  for (const Member& member : members_) {
    const Session& session = member.match->session;
    if (member.has_finished) ++summary.finished;
    // A bot that is between two matches has not failed.
    if (!member.has_stopped && (session.client() != nullptr || member.has_finished)) --joining;
    const Client* client = session.client();
    if (client == nullptr) continue;
    if (session.state() == Session::State::playing) ++summary.connected;
    if (session.state() == Session::State::reconnecting) ++reconnecting;
    summary.reconnections += member.reconnections;

    ++counted;
    const auto add_to_mean = [counted](double& mean, auto value) {
      mean += (static_cast<double>(value) - mean) / counted;
    };
    const double seconds =
        std::max(Seconds(member.last_connected - member.first_heard).count(), 0.1);
    int alive = 0;
    client->replica()->for_each_bullet([&alive](const Bullet& /*bullet*/) { ++alive; });
    add_to_mean(summary.snapshots, member.total.snapshots);
    add_to_mean(summary.bullets_seen, member.total.bullets_seen);
    add_to_mean(summary.bullets_alive, alive);
    add_to_mean(summary.kills_seen, member.kills_seen);
    add_to_mean(summary.bytes_per_second,
                static_cast<double>(member.total.payload_bytes) / seconds);
    add_to_mean(summary.datagrams_per_second, static_cast<double>(member.total.payloads) / seconds);
    add_to_mean(summary.round_trip_ms, Seconds(client->round_trip()).count() * 1000);
    add_to_mean(summary.loss_percent, client->loss() * 100);
    add_to_mean(summary.corrections, member.total.corrections);
    add_to_mean(summary.shots_confirmed, member.shots_confirmed);
    add_to_mean(summary.shots_refused, member.shots_refused);
  }
  if (reconnecting > 0) summary.failures["still reconnecting at the end"] = reconnecting;
  if (joining > 0) summary.failures["still connecting at the end"] = joining;
  return summary;
}

}  // namespace volley::client
