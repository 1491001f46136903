#include "server/http/stats.hpp"

#include <cmath>

#include <boost/json/value.hpp>
#include <utf8.h>

#include "server/advice/json.hpp"
#include "server/advice/remedies.hpp"
#include "server/http/pool_figures.hpp"

// All numbers are whole, since Boost.JSON would write 150.5 as 1.505E2.
namespace volley::http {
namespace {

namespace json = boost::json;

using advice::player_bullets;
using advice::Verdict;

// The verdict of a pool or of a sum, and what to do about it.
struct Finding {
  Diagnosis diagnosis;
  advice::Remedy remedy;
};
using FindingsByPool = std::map<std::string, Finding, std::less<>>;

json::object to_json(const pool::Stats& stats, Verdict verdict, const advice::Remedy& remedy) {
  json::object pool(18);
  for (const PoolFigure& figure : pool_figures) pool[figure.name] = stats.*figure.value;
  json::object refused;
  for (std::size_t reason = 0; reason < pool::refusal_names.size(); ++reason) {
    refused[pool::refusal_names[reason]] = stats.refusals[reason];
  }
  pool["refused"] = std::move(refused);
  pool["verdict"] = name_of(verdict);
  pool["setting"] = remedy.setting.empty() ? json::value() : json::value(remedy.setting);
  pool["advice"] = remedy.words;
  pool["changes"] = advice::to_json(remedy.changes);
  return pool;
}

// Adds the fields that a single pool has and a sum lacks. `samples` is null to leave out history.
json::object with_caps(json::object pool, const pool::Stats& total, const pool::Reading& current,
                       const PoolHistory* samples) {
  pool["peak"] = current.peak;
  pool["hard_cap"] = current.hard_cap;
  pool["soft_cap"] = current.soft_cap;
  if (total != current.stats) {
    pool["earlier"] = {{"created", total.created - current.stats.created},
                       {"taken", total.taken - current.stats.taken},
                       {"reused", total.reused - current.stats.reused},
                       {"refused", total.refused() - current.stats.refused()}};
  }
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
          {"bot", session.is_bot},
          {"team", has_team ? json::value(game.teams[*session.team]) : json::value()}};
}

json::object identity_of(const host::RoomReport& room, const ServerReport& server,
                         std::size_t worker) {
  json::array spectators;
  for (const host::SpectatorReport& one : server.workers[worker].report.spectators_of(room))
    spectators.push_back({{"id", one.id}, {"name", one.name.c_str()}});
  return {{"name", room.name.c_str()},
          {"game", room.game->name},
          {"worker", worker},
          {"address", server.workers[worker].address},
          {"players", room.players},
          {"max_players", room.max_players},
          {"bots", room.bots},
          {"over", room.is_over},
          {"spectators", std::move(spectators)}};
}

class RoomWriter {
 public:
  RoomWriter(const ServerReport& server, const History& history, std::size_t worker,
             const host::RoomReport& room, bool with_history)
      : server_(server),
        history_(history),
        worker_(worker),
        room_(room),
        with_history_(with_history),
        remedies_(*room.game, *room.level) {
    for (std::size_t at = room.first_session; at < room.first_session + room.session_count; ++at) {
      remedies_.add(player_bullets, own().sessions[at]);
      sessions_.merge(own().sessions[at]);
    }
    worst_ = sessions_.verdict;
    for (std::size_t at = room.first_pool; at < room.first_pool + room.pool_count; ++at) {
      // There are many rooms, and most kinds are idle in most of them.
      const Diagnosis& diagnosis = own().room_pools[at];
      if (diagnosis.demand > 0) remedies_.add(own().report.room_pools[at].name.c_str(), diagnosis);
      worst_ = std::max(worst_, diagnosis.verdict);
    }
  }

  /// A sum over rooms gets the advice of the room whose pool is in the most trouble.
  void keep_worst(FindingsByPool& worst) const {
    const auto keep = [&](std::string_view pool, const Diagnosis& diagnosis) {
      if (!diagnosis.is_troubled()) return;
      Finding& kept = worst[std::string(pool)];
      if (std::tie(diagnosis.verdict, diagnosis.demand) >
          std::tie(kept.diagnosis.verdict, kept.diagnosis.demand))
        kept = {diagnosis, remedies_.for_pool(pool, diagnosis.verdict)};
    };
    keep(player_bullets, sessions_);
    for (std::size_t at = room_.first_pool; at < room_.first_pool + room_.pool_count; ++at)
      keep(own().report.room_pools[at].name.c_str(), own().room_pools[at]);
  }

  [[nodiscard]] json::object write(bool with_sessions) const {
    json::object room = identity_of(room_, server_, worker_);
    room["tick"] = room_.tick.value;
    room["wave"] = room_.wave;
    room["bullets"] = room_.active_bullets;
    room["paused_by_failure"] = room_.is_paused_by_failure;
    room["time"] = {{"microseconds_per_second", room_.time.microseconds_per_second},
                    {"script_microseconds_per_second", room_.time.script_microseconds_per_second},
                    {"ticks_per_second", room_.time.ticks_per_second},
                    {"slowed", room_.time.is_slowed}};
    room["verdict"] = name_of(worst_);
    room["advice"] = advice::to_json(remedies_.for_all());
    json::object pools;
    pools[player_bullets] = write_pool(player_bullets, room_.bullets, sessions_);
    if (with_sessions) {
      add_room_pools(pools);
      room["sessions"] = write_sessions();
    }
    room["pools"] = std::move(pools);
    return room;
  }

 private:
  [[nodiscard]] const DiagnosedWorker& own() const { return server_.workers[worker_]; }

  [[nodiscard]] json::object write_pool(std::string_view name, const pool::Stats& stats,
                                        const Diagnosis& diagnosis) const {
    return to_json(stats, diagnosis.verdict, remedies_.for_pool(name, diagnosis.verdict));
  }

  void add_room_pools(json::object& pools) const {
    for (std::size_t at = room_.first_pool; at < room_.first_pool + room_.pool_count; ++at) {
      const host::PoolReport& pool = own().report.room_pools[at];
      const char* name = pool.name.c_str();
      pools[name] =
          with_caps(write_pool(name, pool.stats, own().room_pools[at]), pool.stats, pool.current,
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
      session["pool"] =
          with_caps(write_pool(player_bullets, report.bullets, own().sessions[at]), report.bullets,
                    report.current, with_history_ ? &samples.pool : nullptr);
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
  advice::Remedies remedies_;
  Diagnosis sessions_;
  Verdict worst_ = Verdict::idle;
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

json::array failures_of(const host::Catalog& catalog, const ServerReport& server) {
  // A message quotes the game's files, which may be in any encoding.
  const auto as_text = [](const std::string& message) { return utf8::replace_invalid(message); };
  json::array failures;
  for (const auto& [game, message] : catalog.reload_failures)
    failures.push_back({{"kind", "reload"}, {"game", game}, {"message", as_text(message)}});
  const link::Time now = link::Time::clock::now();
  for (const DiagnosedWorker& worker : server.workers) {
    for (const auto& failure : worker.report.recent_failures) {
      failures.push_back(
          {{"kind", "script"},
           {"game", failure->game},
           {"room", failure->room},
           {"message", as_text(failure->message)},
           {"seconds_ago", std::chrono::floor<std::chrono::seconds>(now - failure->time).count()}});
    }
  }
  return failures;
}

}  // namespace

Response stats(const host::Catalog& catalog, const ServerReport& server, const History& history,
               const std::optional<std::string>& focus) {
  const content::Game& default_game = *catalog.default_game();
  FindingsByPool worst;
  json::array workers;
  json::array rooms;
  for (std::size_t worker = 0; worker < server.workers.size(); ++worker) {
    workers.emplace_back(to_json(server.workers[worker]));
    for (const host::RoomReport& room : server.workers[worker].report.rooms) {
      const bool is_focus = focus == room.name.c_str();
      const RoomWriter writer(server, history, worker, room, is_focus);
      rooms.emplace_back(writer.write(is_focus || !focus));
      writer.keep_worst(worst);
    }
  }
  json::object pools;
  const advice::Remedies none(default_game, default_game);
  for (const PoolSum& sum : server.pools) {
    const auto found = worst.find(sum.name);
    pools[sum.name] =
        to_json(sum.stats, sum.worst(),
                found != worst.end() ? found->second.remedy : none.for_pool(sum.name, sum.worst()));
  }

  json::object body;
  body["version"] = VOLLEY_VERSION;
  body["state"] = server.refusal ? host::name_of(*server.refusal) : "ready";
  body["game"] = {{"name", default_game.name},
                  {"tick_rate", default_game.tick_rate},
                  {"snapshot_rate", default_game.network.snapshot_rate},
                  {"max_players", default_game.max_players}};
  body["ticks"] = server.sum([](const host::Report& report) { return report.ticks.count; });
  body["players"] = server.sum(&host::Report::players);
  body["bots"] = server.sum(&host::Report::bots);
  body["failures"] = failures_of(catalog, server);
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
