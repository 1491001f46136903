#include "server/host/rooms/room_figures.hpp"

namespace volley::host {
namespace {

template <class Visit>
void for_each_pool_report(const sim::World& world, Visit visit) {
  sim::for_each_room_pool(world,
                          [&](std::string_view group, std::string_view name, const auto& pool) {
                            PoolReport report{.stats = pool.stats(), .current = pool.reading()};
                            if (!group.empty())
                              report.name.append(group.data(), group.size()).push_back(':');
                            report.name.append(name.data(), name.size());
                            visit(report);
                          });
}

// Rooms of one game list their pools in the same order, so `likely` is nearly always the index.
pool::Stats& total_for(const PoolReport& pool, std::vector<PoolReport>& totals,
                       std::size_t likely = 0) {
  if (likely < totals.size() && totals[likely].name == pool.name) return totals[likely].stats;
  const auto found = std::ranges::find(totals, pool.name, &PoolReport::name);
  return found != totals.end() ? found->stats
                               : totals.emplace_back(PoolReport{.name = pool.name}).stats;
}

// `session` has the pool's seat now, and is another if the pool's owner has left.
SessionReport report_on(const sim::OwnerPool& pool, const Session& session,
                        const sim::World& world) {
  SessionReport report{.id = pool.session,
                       .seat = pool.seat,
                       .left = session.id != pool.session,
                       .bullets = pool.bullets.stats(),
                       .current = pool.bullets.reading()};
  if (report.left) return report;
  const sim::Player& player = *world.player(pool.seat);
  report.name = Label(session.name);
  report.is_bot = session.is_bot;
  if (!world.game.teams.empty()) report.team = player.team;
  report.bullets += session.earlier_bullets;
  report.health = world.entity_of(player).health();
  report.kills = player.kills;
  report.deaths = player.deaths;
  report.link = session.link;
  if (const Peer* peer = session.peer; peer != nullptr && peer->play) {
    report.link.connected = true;
    report.link.round_trip = peer->channel.acks.round_trip();
    report.link.loss = peer->channel.acks.loss();
    report.link.budget_bytes_per_second = peer->play->subscriber.budget.bytes_per_second();
  }
  return report;
}

}  // namespace

void add_empty_totals(const sim::World& world, std::vector<PoolReport>& totals) {
  for_each_pool_report(world, [&](const PoolReport& pool) { total_for(pool, totals); });
}

void RoomFigures::add_ended_to(pool::Stats& bullets, std::vector<PoolReport>& pools,
                               const sim::World& world) const {
  bullets += earlier_bullets_;
  bullets += sim::player_bullet_stats(world).ended();
  const auto add = [&](const PoolReport& pool) { total_for(pool, pools) += pool.stats.ended(); };
  std::ranges::for_each(earlier_pools_, add);
  for_each_pool_report(world, add);
}

void RoomFigures::carry_over(const sim::World& world, Seats& seats) {
  pool::Stats bullets;
  std::vector<PoolReport> pools;
  add_ended_to(bullets, pools, world);
  earlier_bullets_ = bullets;
  earlier_pools_ = std::move(pools);
  for (const auto& pool : world.pools) {
    if (pool && pool->seat < seats.size() && seats[pool->seat].id == pool->session)
      seats[pool->seat].earlier_bullets += pool->bullets.stats().ended();
  }
}

void RoomFigures::add_to(Report& report, const std::string& room_name, const sim::World& world,
                         const Seats& seats) const {
  RoomReport room{.name = Label(room_name),
                  .tick = world.tick,
                  .level = &world.game,
                  .wave = world.waves.begun,
                  .active_bullets = world.bullet_group.active,
                  .bullets = sim::player_bullet_stats(world),
                  .first_pool = report.room_pools.size(),
                  .first_session = report.sessions.size(),
                  .first_spectator = report.spectators.size(),
                  .spectator_count = seats.spectator_count()};
  room.bullets += earlier_bullets_;
  for_each_pool_report(world, [&](const PoolReport& pool) { report.room_pools.push_back(pool); });
  room.pool_count = report.room_pools.size() - room.first_pool;
  const std::span own = std::span(report.room_pools).last(room.pool_count);
  for (std::size_t at = 0; at < own.size(); ++at)
    total_for(own[at], report.pools, at) += own[at].stats;
  for (const PoolReport& earlier : earlier_pools_) {
    total_for(earlier, report.pools) += earlier.stats;
    if (const auto same = std::ranges::find(own, earlier.name, &PoolReport::name);
        same != own.end())
      same->stats += earlier.stats;
  }

  for (const auto& pool : world.pools) {
    if (!pool || !is_players(pool->seat)) continue;
    report.sessions.push_back(report_on(*pool, seats[pool->seat], world));
    ++room.session_count;
    const SessionReport& session = report.sessions.back();
    if (session.left) continue;
    ++(session.is_bot ? room.bots : room.players);
    if (!session.is_bot && !session.link.connected) ++report.absent_players;
  }
  for (const Session& session : seats.spectators()) {
    if (session.id != 0) report.spectators.push_back({session.id, Label(session.name)});
  }
  report.players += room.players;
  report.bots += room.bots;
  report.bullets += room.bullets;
  report.rooms.push_back(room);
}

}  // namespace volley::host
