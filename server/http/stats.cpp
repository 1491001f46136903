#include "server/http/stats.hpp"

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

json::object pools_json(const pool::Stats& bullets) {
  json::object pools;
  pools[player_bullets] = to_json(bullets);
  return pools;
}

json::object to_json(const host::SessionReport& session) {
  json::object pool = to_json(session.bullets);
  pool["peak"] = session.peak;
  pool["hard_cap"] = session.hard_cap;
  pool["soft_cap"] = session.soft_cap;
  return {{"id", session.id},         {"name", session.name.c_str()}, {"seat", session.seat},
          {"left", session.left},     {"health", session.health},     {"kills", session.kills},
          {"deaths", session.deaths}, {"pool", std::move(pool)}};
}

json::object to_json(const host::RoomReport& room, const host::Report& report) {
  json::array sessions;
  for (const host::SessionReport& session : report.sessions_of(room)) {
    sessions.emplace_back(to_json(session));
  }
  return {{"name", room.name.c_str()},
          {"tick", room.tick.value},
          {"players", room.players},
          {"pools", pools_json(room.bullets)},
          {"sessions", std::move(sessions)}};
}

}  // namespace

Response stats(const sim::Game& game, const host::Report& report) {
  json::array rooms;
  for (const host::RoomReport& room : report.rooms) rooms.emplace_back(to_json(room, report));
  const json::object body{{"game", json::object{{"name", game.name},
                                                {"tick_rate", game.tick_rate},
                                                {"snapshot_rate", game.snapshot_rate},
                                                {"max_players", game.max_players}}},
                          {"ticks", report.ticks.count},
                          {"players", report.players},
                          {"pools", pools_json(report.bullets)},
                          {"rooms", std::move(rooms)}};
  return {.body = json::serialize(body) + "\n"};
}

}  // namespace volley::http
