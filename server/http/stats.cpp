#include "server/http/stats.hpp"

#include <cmath>

#include <boost/json/value.hpp>

#include "server/http/pool_figures.hpp"

// All numbers are whole, since Boost.JSON would write 150.5 as 1.505E2.
namespace volley::http {
namespace {

namespace json = boost::json;

json::object to_json(const pool::Stats& stats, const Diagnosis& diagnosis, std::string_view name) {
  json::object pool(16);
  for (const PoolFigure& figure : pool_figures) pool[figure.name] = stats.*figure.value;
  json::object refused;
  for (std::size_t reason = 0; reason < pool::refusal_names.size(); ++reason) {
    refused[pool::refusal_names[reason]] = stats.refusals[reason];
  }
  pool["refused"] = std::move(refused);
  const Remedy remedy = remedy_for(diagnosis, name);
  pool["verdict"] = name_of(diagnosis.verdict);
  pool["setting"] = remedy.setting.empty() ? json::value() : json::value(remedy.setting);
  pool["advice"] = remedy.advice;
  return pool;
}

// Adds the fields that a single pool has and a sum lacks. `samples` is null to leave out history.
template <class OnePool>
json::object with_caps(json::object pool, const OnePool& report, const PoolHistory* samples) {
  pool["peak"] = report.peak;
  pool["hard_cap"] = report.hard_cap;
  pool["soft_cap"] = report.soft_cap;
  if (samples != nullptr) {
    const auto active = samples->active.values();
    const auto refused = samples->refused.values();
    pool["history"] = {{"active", json::array(active.begin(), active.end())},
                       {"refused", json::array(refused.begin(), refused.end())}};
  }
  return pool;
}

json::object to_json(const host::LinkReport& link, const SessionHistory& samples) {
  return {{"connected", link.connected},
          {"transport", link.transport == link::Transport::udp ? "udp" : "websocket"},
          {"reconnections", link.reconnections},
          {"round_trip_ms", std::chrono::round<std::chrono::milliseconds>(link.round_trip).count()},
          {"loss_percent", std::lround(link.loss * 100)},
          {"sent_bytes", link.sent_bytes},
          {"received_bytes", link.received_bytes},
          {"bytes_per_second", samples.bytes_per_second()},
          {"budget_bytes_per_second", link.budget_bytes_per_second},
          {"deferred_records", link.deferred_records}};
}

json::object identity_of(const host::SessionReport& session, const content::Game& game) {
  const bool has_team = session.team && *session.team < game.teams.size();
  return {{"id", session.id},
          {"name", session.name.c_str()},
          {"seat", session.seat},
          {"team", has_team ? json::value(game.teams[*session.team]) : json::value()}};
}

json::object identity_of(const host::RoomReport& room, const ServerReport& server,
                         std::size_t worker) {
  return {{"name", room.name.c_str()}, {"game", room.game->name},
          {"worker", worker},          {"address", server.workers[worker].address},
          {"players", room.players},   {"max_players", room.max_players},
          {"over", room.is_over}};
}

class RoomWriter {
 public:
  RoomWriter(const ServerReport& server, const History& history, std::size_t worker,
             const host::RoomReport& room, bool with_history)
      : server_(server),
        history_(history),
        worker_(worker),
        room_(room),
        with_history_(with_history) {}

  [[nodiscard]] json::object write(bool with_sessions) const {
    json::object room = identity_of(room_, server_, worker_);
    room["tick"] = room_.tick.value;
    room["wave"] = room_.wave;
    room["time"] = {{"microseconds_per_second", room_.time.microseconds_per_second},
                    {"script_microseconds_per_second", room_.time.script_microseconds_per_second},
                    {"ticks_per_second", room_.time.ticks_per_second},
                    {"slowed", room_.time.is_slowed}};
    PoolSum sessions;
    for (std::size_t at = 0; at < room_.session_count; ++at) {
      sessions.count(own().sessions[room_.first_session + at]);
    }
    PoolSum all = sessions;
    for (std::size_t at = 0; at < room_.pool_count; ++at) {
      all.count(own().room_pools[room_.first_pool + at]);
    }
    room["verdict"] = name_of(all.worst.verdict);
    json::object pools;
    pools[player_bullets] = to_json(room_.bullets, sessions.worst, player_bullets);
    if (with_sessions) {
      add_room_pools(pools);
      room["sessions"] = write_sessions();
    }
    room["pools"] = std::move(pools);
    return room;
  }

 private:
  [[nodiscard]] const DiagnosedWorker& own() const { return server_.workers[worker_]; }

  void add_room_pools(json::object& pools) const {
    for (std::size_t at = room_.first_pool; at < room_.first_pool + room_.pool_count; ++at) {
      const host::PoolReport& pool = own().report.room_pools[at];
      const char* name = pool.name.c_str();
      pools[name] = with_caps(to_json(pool.stats, own().room_pools[at], name), pool,
                              with_history_ ? &history_.of(worker_, room_, pool) : nullptr);
    }
  }

  [[nodiscard]] json::array write_sessions() const {
    json::array sessions;
    for (std::size_t at = room_.first_session; sessions.size() < room_.session_count; ++at) {
      const host::SessionReport& report = own().report.sessions[at];
      const SessionHistory& samples = history_.of(report);
      json::object session = identity_of(report, *room_.game);
      session["left"] = report.left;
      session["health"] = report.health;
      session["kills"] = report.kills;
      session["deaths"] = report.deaths;
      session["pool"] = with_caps(to_json(report.bullets, own().sessions[at], player_bullets),
                                  report, with_history_ ? &samples.pool : nullptr);
      session["link"] = to_json(report.link, samples);
      sessions.emplace_back(std::move(session));
    }
    return sessions;
  }

  const ServerReport& server_;
  const History& history_;
  std::size_t worker_;
  const host::RoomReport& room_;
  bool with_history_;
};

json::object percentiles_of(const host::TickReport& ticks) {
  auto recent = ticks.recent_microseconds;
  const std::size_t count = std::clamp<std::size_t>(ticks.count, 1, recent.size());
  std::ranges::sort(std::span(recent).first(count));
  const auto at = [&](std::size_t percent) { return recent[(count - 1) * percent / 100]; };
  return {{"p50", at(50)}, {"p99", at(99)}, {"max", at(100)}};
}

json::object to_json(const DiagnosedWorker& worker) {
  const host::Report& report = worker.report;
  return {{"address", worker.address},
          {"rooms", report.rooms.size()},
          {"players", report.players},
          {"overloaded", report.is_overloaded},
          {"ticks", report.ticks.count},
          {"late_ticks", report.ticks.late},
          {"tick_microseconds", percentiles_of(report.ticks)}};
}

json::object to_json(std::span<const Second> seconds) {
  const auto column = [&](std::uint64_t Second::* figure) {
    json::array values;
    for (const Second& second : seconds) values.emplace_back(second.*figure);
    return values;
  };
  return {{"players", column(&Second::players)},
          {"bytes_per_client", column(&Second::bytes_per_client)},
          {"mean_tick_microseconds", column(&Second::mean_tick_microseconds)},
          {"refused_takes", column(&Second::refused_takes)}};
}

}  // namespace

Response stats(const content::Game& default_game, const ServerReport& server,
               const History& history, const std::optional<std::string>& focus) {
  json::array workers;
  json::array rooms;
  for (std::size_t worker = 0; worker < server.workers.size(); ++worker) {
    workers.emplace_back(to_json(server.workers[worker]));
    for (const host::RoomReport& room : server.workers[worker].report.rooms) {
      const bool is_focus = focus == room.name.c_str();
      rooms.emplace_back(
          RoomWriter(server, history, worker, room, is_focus).write(is_focus || !focus));
    }
  }
  json::object pools;
  for (const PoolSum& sum : server.pools) pools[sum.name] = to_json(sum.stats, sum.worst, sum.name);

  json::object body;
  body["version"] = VOLLEY_VERSION;
  body["state"] = server.refusal ? host::name_of(*server.refusal) : "ready";
  body["game"] = {{"name", default_game.name},
                  {"tick_rate", default_game.tick_rate},
                  {"snapshot_rate", default_game.network.snapshot_rate},
                  {"max_players", default_game.max_players}};
  body["ticks"] = server.sum([](const host::Report& report) { return report.ticks.count; });
  body["players"] = server.sum(&host::Report::players);
  body["workers"] = std::move(workers);
  if (focus) body["history"] = to_json(history.seconds());
  body["pools"] = std::move(pools);
  body["rooms"] = std::move(rooms);
  return json_response(std::move(body));
}

Response room_list(const ServerReport& server) {
  json::array rooms;
  for (std::size_t worker = 0; worker < server.workers.size(); ++worker) {
    const host::Report& report = server.workers[worker].report;
    for (const host::RoomReport& room : report.rooms) {
      json::array sessions;
      for (const host::SessionReport& session : report.sessions_of(room)) {
        if (session.left) continue;
        json::object entry = identity_of(session, *room.game);
        entry["connected"] = session.link.connected;
        sessions.emplace_back(std::move(entry));
      }
      json::object entry = identity_of(room, server, worker);
      entry["sessions"] = std::move(sessions);
      rooms.emplace_back(std::move(entry));
    }
  }
  return json_response(json::object{{"rooms", std::move(rooms)}});
}

}  // namespace volley::http
