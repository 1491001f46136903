#include "client_stub/cli/swarm.hpp"

#include "client_stub/net/join.hpp"
#include "protocol/shell/address_text.hpp"

namespace volley::client {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int max_joins_at_once = 32;
constexpr unsigned status_unauthorized = 401;

std::string explain(Ending ending, const link::Address& server) {
  if (ending != Ending::unreachable) return std::string(describe(ending));
  return "no answer over UDP from " + shell::to_string(server) +
         "; check that this port is open, and that it is the server's --public-address";
}

std::string remedy_for(const HttpResult& result) {
  if (result.status == 0) return "; check that the server is running, and --server";
  if (result.status == status_unauthorized) return "; give the right key with --api-key-file";
  return "";
}

}  // namespace

Swarm::Swarm(const Options& options, OnFailure on_failure, link::Time now)
    : options_(options), on_failure_(std::move(on_failure)), started_(now), http_(options.server) {
  members_.reserve(options.bots);
  for (int bot = 0; bot < options.bots; ++bot) members_.push_back({.bot = Bot(bot, now)});
}

void Swarm::poll(link::Time now) {
  ask_for_tokens();
  http_.poll();
  for (Member& member : members_) {
    if (member.udp && !member.failed) play(member, now);
  }
}

void Swarm::ask_for_tokens() {
  for (; asked_ < options_.bots && waiting_ < max_joins_at_once; ++asked_, ++waiting_) {
    const link::Ticket ticket{.room = options_.room_of_bot(asked_),
                              .name = "bot-" + std::to_string(asked_ + 1)};
    http_.send(join_request(ticket, options_.api_key),
               [this, &member = members_[asked_]](const HttpResult& result) {
                 --waiting_;
                 on_join_result(member, result);
               });
  }
}

void Swarm::on_join_result(Member& member, const HttpResult& result) {
  auto outcome = read_join_result(result);
  if (const auto* refusal = std::get_if<std::string>(&outcome)) {
    const std::string reason = *refusal + remedy_for(result);
    fail(member, reason);
    // With no server there, the others would only wait out the same deadline, a few at a time.
    const bool nobody_got_through = result.status == 0 && failed_ + waiting_ == asked_;
    while (nobody_got_through && asked_ < options_.bots) fail(members_[asked_++], reason);
    return;
  }
  try {
    member.udp = std::make_unique<UdpClient>(
        network_, std::move(std::get<link::ConnectToken>(outcome)), link::Time::clock::now());
  } catch (const std::runtime_error& no_socket) {
    fail(member, std::string(no_socket.what()) + "; raise `ulimit -n`, or run fewer bots");
  }
}

void Swarm::play(Member& member, link::Time now) {
  Client& client = member.udp->client();
  if (client.payloads() == 0) member.first_heard = now;
  client.set_intent(member.bot.intent(now));
  member.udp->poll(now);
  member.last_connected = now;
  member.kills_seen += std::ranges::count(client.events(), Event::Kind::killed, &Event::kind);
  if (const auto ending = client.ending()) fail(member, explain(*ending, client.server()));
}

void Swarm::fail(Member& member, const std::string& reason) {
  member.failed = true;
  ++failed_;
  if (++failures_[reason] == 1) on_failure_(reason);
}

void Swarm::leave(link::Time now) {
  for (const Member& member : members_) {
    if (member.udp) member.udp->client().leave(now);
  }
}

const Client* Swarm::first_playing() const {
  for (const Member& member : members_) {
    if (member.udp && member.udp->client().playing()) return &member.udp->client();
  }
  return nullptr;
}

Summary Swarm::summary(link::Time now) const {
  Summary summary{
      .bots = options_.bots, .seconds = Seconds(now - started_).count(), .failures = failures_};
  double counted = 0;
  for (const Member& member : members_) {
    const Replica* replica = member.udp ? member.udp->client().replica() : nullptr;
    const std::optional<Tick> tick = replica != nullptr ? replica->tick() : std::nullopt;
    if (!tick) continue;
    const Client& client = member.udp->client();
    if (client.playing()) ++summary.connected;

    ++counted;
    const auto add_to_mean = [counted](double& mean, auto value) {
      mean += (static_cast<double>(value) - mean) / counted;
    };
    const double seconds =
        std::max(Seconds(member.last_connected - member.first_heard).count(), 0.1);
    int alive = 0;
    replica->for_each_bullet(*tick, [&alive](const Bullet& /*bullet*/) { ++alive; });
    add_to_mean(summary.snapshots, replica->snapshots());
    add_to_mean(summary.bullets_seen, replica->bullets_seen());
    add_to_mean(summary.bullets_alive, alive);
    add_to_mean(summary.kills_seen, member.kills_seen);
    add_to_mean(summary.bytes_per_second, static_cast<double>(client.payload_bytes()) / seconds);
    add_to_mean(summary.datagrams_per_second, static_cast<double>(client.payloads()) / seconds);
    add_to_mean(summary.round_trip_ms, Seconds(client.round_trip()).count() * 1000);
  }
  if (const int joining = options_.bots - summary.connected - failed_; joining > 0) {
    summary.failures["still connecting at the end"] = joining;
  }
  return summary;
}

}  // namespace volley::client
