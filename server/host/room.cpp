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
    : name_(std::move(name)), world_(game, seed), journal_(game), sessions_(game.max_players) {
  input_.intents.reserve(game.max_players);
}

bool Room::has_seated(const std::string& player) const {
  return std::ranges::find(sessions_, player, &Session::player) != sessions_.end();
}

void Room::seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id) {
  auto session = std::ranges::find(sessions_, ticket.player, &Session::player);
  if (session != sessions_.end()) {
    session->peer->close(fb::Farewell::Replaced);
    session->peer->room = nullptr;
    spdlog::info("session {} has a new connection", session->id);
  } else {
    session = std::ranges::find(sessions_, nullptr, &Session::peer);
    *session = {.id = id,
                .name = ticket.name.empty() ? "player-" + std::to_string(id) : ticket.name,
                .player = ticket.player};
    ++session_count_;
    spdlog::info("session {} joined room {:?} as {:?}", id, name_, session->name);
  }
  session->peer = &peer;
  peer.room = this;
  peer.seat = static_cast<Seat>(session - sessions_.begin());
}

void Room::welcome(Peer& peer) {
  peer.send_message(messages_.welcome(world_.game, name_, peer.seat));
}

void Room::start(Peer& peer) {
  Session& session = sessions_[peer.seat];
  if (!session.joined) {
    session.joined = world_.tick + 1;
    input_.joins.push_back({.seat = peer.seat, .session = session.id});
    broadcast(messages_.joined(world_.tick + 1, peer.seat, session.name));
  }
  peer.play.emplace(Peer::Play{.subscriber = replication::Subscriber(journal_),
                               .intents = IntentQueue(world_.tick, world_.game.tick_rate)});
  for (const Session& other : sessions_) {
    if (!other.joined) continue;
    peer.send_message(messages_.joined(*other.joined, other.peer->seat, other.name));
  }
}

void Room::unseat(Peer& peer, std::string_view why) {
  const Session session = std::exchange(sessions_[peer.seat], {});
  --session_count_;
  peer.room = nullptr;
  spdlog::info("session {} left room {:?}: {}", session.id, name_, why);
  if (!session.joined) return;

  // Leaves are applied before joins, so a join that is still waiting has to be taken back.
  const auto is_theirs = [&](const sim::Join& join) { return join.seat == peer.seat; };
  if (std::erase_if(input_.joins, is_theirs) == 0) input_.leaves.push_back(peer.seat);
  broadcast(messages_.left(world_.tick + 1, peer.seat));
}

void Room::tick() {
  for (const Session& session : sessions_) {
    if (!session.joined) continue;
    auto& play = session.peer->play;
    input_.intents.push_back({session.peer->seat, play ? play->intents.advance() : Intent{}});
  }
  sim::step(world_, input_);
  input_.clear();

  journal_.note_events(world_);
  for (const sim::PlayerKilled& kill : world_.events.kills) {
    broadcast(messages_.killed(world_.tick, kill));
  }
}

void Room::send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now) {
  journal_.note_changes(world_);
  writer.compose(world_, journal_);
  for_each_playing([&](Peer& peer, Peer::Play& play) {
    for (const link::Bytes payload : writer.snapshot(play.subscriber, peer.channel, now)) {
      link.send(peer.client, payload);
    }
  });
  journal_.clear_fresh();
  if (journal_.needs_compacting()) compact_journal();
}

void Room::compact_journal() {
  replication::FactNumber oldest_wanted = journal_.first_fresh();
  for_each_playing([&](Peer& /*peer*/, Peer::Play& play) {
    oldest_wanted = play.subscriber.backlog.lowest_unacknowledged(oldest_wanted);
  });
  journal_.compact(world_, oldest_wanted);
}

void Room::broadcast(link::Bytes message) {
  for_each_playing([&](Peer& peer, Peer::Play& /*play*/) { peer.send_message(message); });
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
    if (!report.sessions.back().left) ++room.players;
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
  return report;
}

}  // namespace volley::host
