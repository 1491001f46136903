#include "tests/support/match.hpp"

namespace volley::test {
namespace {

constexpr int first_member_port = 20000;
constexpr int first_session_port = 30000;

}  // namespace

Match::Match(content::Game definitions, std::uint64_t seed, host::LobbyConfig lobby)
    : game(std::move(definitions)),
      network(seed),
      worker({std::shared_ptr<void>(), &game},
             {.handshake = {.key = key, .public_address = socket.address()},
              .lobby = {lobby.max_rooms, lobby.max_sessions, seed, lobby.shared_limits,
                        lobby.storage, lobby.pauses_on_failure}},
             socket, network.now()) {}

link::ConnectToken Match::token_for(link::Ticket ticket) {
  if (ticket.player.empty()) ticket.player = "player " + std::to_string(++players_made_);
  return link::read_token(std::get<host::Admission>(worker.join(ticket)).token).value();
}

Match::Member& Match::add(link::ConnectToken token) {
  return members.emplace_back(network, first_member_port + static_cast<int>(members.size()),
                              std::move(token), client::Caller{.newest_version = members_version});
}

Match::Member& Match::add_bot() {
  Member& member = add(token_for({.room = "room"}));
  member.bot.emplace(static_cast<std::uint32_t>(members.size()), network.now().steady);
  return member;
}

Match::Member& Match::join(link::Ticket ticket) {
  Member& member = add(token_for(std::move(ticket)));
  if (!run_until([&] { return member.client.playing(); })) throw std::runtime_error("cannot join");
  return member;
}

SessionClient& Match::add_session_client(link::Ticket ticket) {
  return session_clients.emplace_back(
      network, worker, std::move(ticket),
      first_session_port + SessionClient::ports * static_cast<int>(session_clients.size()));
}

SessionClient& Match::join_session_client(link::Ticket ticket) {
  SessionClient& session_client = add_session_client(std::move(ticket));
  if (!run_until([&] { return session_client.is_playing(); }))
    throw std::runtime_error("cannot join");
  return session_client;
}

void Match::run(int ticks) {
  const auto receive = [this](const Datagram& datagram) { deliver(datagram); };
  for (int tick = 0; tick < ticks; ++tick) {
    network.advance(link::Duration(1s) / game.tick_rate + 1ns);
    const link::Now now = network.now();
    worker.set_time(now);
    network.deliver(receive);
    if (!is_server_stalled) worker.tick();
    if (!is_server_stalled && after_server_tick) after_server_tick();
    network.deliver(receive);
    for (Member& member : members) {
      if (member.bot) member.client.set_intent(member.bot->intent(now.steady));
      member.client.update(now.steady);
      std::ranges::copy(member.client.events(), std::back_inserter(member.events));
      std::ranges::copy(member.client.shot_events(), std::back_inserter(member.shots));
    }
    for (SessionClient& session_client : session_clients) session_client.poll_session(now.steady);
  }
}

void Match::deliver(const Datagram& datagram) {
  const auto index = static_cast<std::size_t>(datagram.to.port - first_member_port);
  if (datagram.to == socket.address()) {
    worker.receive(datagram.from, datagram.bytes);
  } else if (index < members.size()) {
    members[index].client.receive(datagram.from, datagram.bytes, network.now().steady);
    if (after_client_receives) after_client_receives(members[index]);
  } else if (std::ranges::none_of(
                 session_clients,
                 [&](SessionClient& session_client) { return session_client.deliver(datagram); }) &&
             on_stray) {
    on_stray(datagram);
  }
}

bool Match::run_until(const std::function<bool()>& condition, link::Duration limit) {
  for (const link::Time end = network.now().steady + limit; !condition(); run()) {
    if (network.now().steady >= end) return false;
  }
  return true;
}

void Match::direct(std::function<void(sim::World&)> action) {
  director_.next = std::move(action);
  set_rules(director_);
  run();
}

void Match::place(Seat seat, Vec position) {
  direct([&](sim::World& world) { test::place(world, seat, position); });
  run(game.tick_rate);
}

void Match::set_rules(sim::Rules& rules) {
  worker.lobby().find("room")->match().replace_rules(rules);
}

sim::World& Match::world(const std::string& room) {
  host::Room* found = worker.lobby().find(room);
  if (found == nullptr) throw std::runtime_error("no room " + room);
  return found->world();
}

host::Report Match::report() const {
  host::Report report;
  worker.fill(report);
  return report;
}

}  // namespace volley::test
