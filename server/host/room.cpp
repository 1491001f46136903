#include "server/host/room.hpp"

#include <spdlog/spdlog.h>

#include "server/sim/step.hpp"

namespace volley::host {

void append_pools(const sim::World& world, std::vector<PoolReport>& reports) {
  sim::for_each_room_pool(
      world, [&](std::string_view prefix, std::string_view name, const auto& pool) {
        PoolReport& report = reports.emplace_back(PoolReport{.stats = pool.stats(),
                                                             .peak = pool.peak(),
                                                             .hard_cap = pool.gate().hard_cap(),
                                                             .soft_cap = pool.gate().soft_cap()});
        report.name.append(prefix.data(), prefix.size()).append(name.data(), name.size());
      });
}

Room::Room(std::string name, const sim::Game& game, std::uint64_t seed)
    : name_(std::move(name)), world_(game, seed), feed_(world_), sessions_(game.max_players) {
  input_.intents.reserve(game.max_players);
}

std::optional<Seat> Room::seat_of(const std::string& player) const {
  const auto session = std::ranges::find(sessions_, player, &Session::player);
  if (session == sessions_.end()) return std::nullopt;
  return static_cast<Seat>(session - sessions_.begin());
}

void Room::seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id) {
  const auto session = std::ranges::find(sessions_, 0, &Session::id);
  *session = {.id = id,
              .name = ticket.name.empty() ? "player-" + std::to_string(id) : ticket.name,
              .player = ticket.player,
              .peer = &peer};
  ++session_count_;
  peer.room = this;
  peer.seat = static_cast<Seat>(session - sessions_.begin());
  spdlog::info("session {} joined room {:?} as {:?}", id, name_, session->name);
}

void Room::greet(Peer& peer, Seat seat, Peer::Caller caller) {
  Session& session = sessions_[seat];
  if (caller.attempt > 0 && !session.caller) {
    peer.close(fb::Farewell::SeatLost);
    return;
  }
  if (caller.attempt > 0 &&
      (caller.id != session.caller->id || caller.attempt <= session.caller->attempt)) {
    peer.close(fb::Farewell::Replaced);
    return;
  }

  if (session.peer != &peer) {
    if (Peer* old = std::exchange(session.peer, &peer)) {
      old->close(fb::Farewell::Replaced);
      old->room = nullptr;
    }
    peer.room = this;
    peer.seat = seat;
    ++session.link.reconnections;
    spdlog::info("session {} has a new connection", session.id);
  }
  session.caller = caller;
  peer.send_message(messages_.welcome(world_.game, name_, seat));
}

void Room::start(Peer& peer) {
  Session& session = sessions_[peer.seat];
  feed_.subscribe(peer.seat, !session.joined);
  if (!session.joined) {
    session.joined = world_.tick + 1;
    input_.joins.push_back({.seat = peer.seat, .session = session.id, .is_protected = true});
    broadcast(messages_.joined(world_.tick + 1, peer.seat, session.name));
  }
  peer.play.emplace(Peer::Play{.subscriber = replication::Subscriber(world_.game, peer.seat),
                               .intents = IntentQueue(world_.tick, world_.game.tick_rate)});
  for (std::size_t seat = 0; seat < sessions_.size(); ++seat) {
    const Session& other = sessions_[seat];
    if (other.joined)
      peer.send_message(messages_.joined(*other.joined, static_cast<Seat>(seat), other.name));
  }
}

void Room::unseat(Peer& peer, std::string_view why) {
  peer.room = nullptr;
  end_session(peer.seat, why);
}

void Room::keep_seat(Peer& peer, std::string_view why) {
  Session& session = sessions_[peer.seat];
  if (!session.joined || world_.game.network.grace_ticks == 0) {
    unseat(peer, why);
    return;
  }
  peer.room = nullptr;
  session.peer = nullptr;
  session.kept_until = world_.tick + world_.game.network.grace_ticks;
  spdlog::info("session {} lost its connection, and its seat is kept: {}", session.id, why);
}

void Room::end_session(Seat seat, std::string_view why) {
  const Session session = std::exchange(sessions_[seat], {});
  --session_count_;
  spdlog::info("session {} left room {:?}: {}", session.id, name_, why);
  if (!session.joined) return;

  // Leaves are applied before joins, so a join that is still waiting has to be taken back.
  const auto is_theirs = [&](const sim::Join& join) { return join.seat == seat; };
  if (std::erase_if(input_.joins, is_theirs) == 0) input_.leaves.push_back(seat);
  broadcast(messages_.left(world_.tick + 1, seat));
}

void Room::tick() {
  for (std::size_t at = 0; at < sessions_.size(); ++at) {
    const auto seat = static_cast<Seat>(at);
    const Session& session = sessions_[seat];
    if (!session.joined) continue;
    if (session.peer != nullptr && session.peer->play) {
      input_.intents.push_back({seat, session.peer->play->intents.advance()});
    } else if (session.peer != nullptr || world_.tick < session.kept_until) {
      input_.intents.push_back({seat, {}});
    } else {
      end_session(seat, "did not come back in time");
    }
  }
  sim::step(world_, input_);
  input_.clear();

  feed_.note_events();
  for (const sim::PlayerKilled& kill : world_.events.kills) {
    broadcast(messages_.killed(world_.tick, kill));
  }
}

void Room::send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now) {
  for_each_playing([&](Session& /*session*/, Peer& peer, Peer::Play& play) {
    feed_.settle(play.subscriber, peer.channel);
  });
  feed_.draw_up(writer.agenda());
  writer.compose(world_);
  for_each_playing([&](Session& session, Peer& peer, Peer::Play& play) {
    for (const link::Bytes payload :
         writer.snapshot(play.subscriber, peer.channel, play.intents.take_report(), now)) {
      link.send(peer.client, payload);
      session.link.sent_bytes += payload.size();
    }
    session.link.deferred_records += std::exchange(play.subscriber.deferred_records, 0);
  });
  writer.finish();
  feed_.close(writer.agenda(), input_.deferrals);
}

void Room::broadcast(link::Bytes message) {
  for_each_playing(
      [&](Session& /*session*/, Peer& peer, Peer::Play& /*play*/) { peer.send_message(message); });
}

void Room::add_to(Report& report) const {
  RoomReport room{.name = Label(name_),
                  .tick = world_.tick,
                  .wave = world_.waves.begun,
                  .bullets = sim::player_bullet_stats(world_),
                  .first_pool = report.room_pools.size(),
                  .first_session = report.sessions.size()};
  append_pools(world_, report.room_pools);
  room.pool_count = report.room_pools.size() - room.first_pool;
  for (std::size_t at = 0; at < room.pool_count; ++at) {
    report.pools[at].stats += report.room_pools[room.first_pool + at].stats;
  }
  for (const auto& pool : world_.pools) {
    if (!pool || pool->seat == no_seat) continue;
    report.sessions.push_back(report_on(*pool));
    ++room.session_count;
    const SessionReport& session = report.sessions.back();
    if (!session.left) ++room.players;
    if (!session.left && !session.link.connected) ++report.absent_players;
  }
  report.players += room.players;
  report.bullets += room.bullets;
  report.rooms.push_back(room);
}

SessionReport Room::report_on(const sim::OwnerPool& pool) const {
  SessionReport report{.id = pool.session,
                       .seat = pool.seat,
                       .left = sessions_[pool.seat].id != pool.session,
                       .bullets = pool.bullets.stats(),
                       .peak = pool.bullets.peak(),
                       .hard_cap = pool.bullets.gate().hard_cap(),
                       .soft_cap = pool.bullets.gate().soft_cap()};
  if (report.left) return report;
  const sim::Player& player = *world_.player(pool.seat);
  report.name = Label(sessions_[pool.seat].name);
  if (!world_.game.teams.empty()) report.team = player.team;
  report.health = player.health;
  report.kills = player.kills;
  report.deaths = player.deaths;
  report.link = sessions_[pool.seat].link;
  if (const Peer* peer = sessions_[pool.seat].peer; peer != nullptr && peer->play) {
    report.link.connected = true;
    report.link.round_trip = peer->channel.acks.round_trip();
    report.link.loss = peer->channel.acks.loss();
    report.link.budget_bytes_per_second = peer->play->subscriber.budget.bytes_per_second();
  }
  return report;
}

}  // namespace volley::host
