#include "server/http/stats.hpp"

#include <cmath>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "server/http/pool_figures.hpp"

namespace volley::http {
namespace {

namespace json = boost::json;

json::object to_json(const pool::Stats& stats) {
  json::object pool;
  for (const PoolFigure& figure : pool_figures) pool[figure.name] = stats.*figure.value;
  json::object refused;
  for (std::size_t reason = 0; reason < pool::refusal_names.size(); ++reason) {
    refused[pool::refusal_names[reason]] = stats.refusals[reason];
  }
  pool["refused"] = std::move(refused);
  return pool;
}

// For a report on one pool, which has a peak and caps.
template <class OnePool>
json::object to_json(const pool::Stats& stats, const OnePool& report) {
  json::object pool = to_json(stats);
  pool["peak"] = report.peak;
  pool["hard_cap"] = report.hard_cap;
  pool["soft_cap"] = report.soft_cap;
  return pool;
}

// Whole numbers, since Boost.JSON would write 150.5 as 1.505E2.
json::object to_json(const host::LinkReport& link) {
  return {{"connected", link.connected},
          {"reconnections", link.reconnections},
          {"round_trip_ms", std::chrono::round<std::chrono::milliseconds>(link.round_trip).count()},
          {"loss_percent", std::lround(link.loss * 100)},
          {"sent_bytes", link.sent_bytes},
          {"received_bytes", link.received_bytes},
          {"budget_bytes_per_second", link.budget_bytes_per_second},
          {"deferred_records", link.deferred_records}};
}

json::object to_json(const host::SessionReport& session, const sim::Game& game) {
  return {{"id", session.id},
          {"name", session.name.c_str()},
          {"seat", session.seat},
          {"team", session.team ? json::value(game.teams[*session.team]) : json::value()},
          {"left", session.left},
          {"health", session.health},
          {"kills", session.kills},
          {"deaths", session.deaths},
          {"pool", to_json(session.bullets, session)},
          {"link", to_json(session.link)}};
}

json::object to_json(const host::RoomReport& room, const host::Report& report,
                     const sim::Game& game) {
  json::object pools{{player_bullets, to_json(room.bullets)}};
  for (const host::PoolReport& pool : report.pools_of(room)) {
    pools[pool.name.c_str()] = to_json(pool.stats, pool);
  }
  json::array sessions;
  for (const host::SessionReport& session : report.sessions_of(room)) {
    sessions.emplace_back(to_json(session, game));
  }
  return {{"name", room.name.c_str()}, {"tick", room.tick.value},
          {"players", room.players},   {"wave", room.wave},
          {"pools", std::move(pools)}, {"sessions", std::move(sessions)}};
}

}  // namespace

Response stats(const sim::Game& game, const host::Report& report) {
  json::array rooms;
  for (const host::RoomReport& room : report.rooms) rooms.emplace_back(to_json(room, report, game));
  json::object pools{{player_bullets, to_json(report.bullets)}};
  for (const host::PoolReport& pool : report.pools) pools[pool.name.c_str()] = to_json(pool.stats);
  const json::object body{{"game", json::object{{"name", game.name},
                                                {"tick_rate", game.tick_rate},
                                                {"snapshot_rate", game.snapshot_rate},
                                                {"max_players", game.max_players}}},
                          {"ticks", report.ticks.count},
                          {"players", report.players},
                          {"pools", std::move(pools)},
                          {"rooms", std::move(rooms)}};
  return {.body = json::serialize(body) + "\n"};
}

}  // namespace volley::http
