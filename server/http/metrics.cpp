#include "server/http/metrics.hpp"

#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "protocol/wire/records.hpp"
#include "server/http/pool_figures.hpp"
#include "server/http/process_figures.hpp"

namespace volley::http {
namespace {

using Families = std::vector<prometheus::MetricFamily>;
using Labels = std::vector<prometheus::ClientMetric::Label>;
using prometheus::MetricType;

// The reference lasts until the next family is added.
prometheus::MetricFamily& add_family(Families& families, const std::string& name, bool is_counter,
                                     std::string_view help) {
  return families.emplace_back(
      prometheus::MetricFamily{.name = "volley_" + name + (is_counter ? "_total" : ""),
                               .help = std::string(help),
                               .type = is_counter ? MetricType::Counter : MetricType::Gauge});
}

void add_sample(prometheus::MetricFamily& family, Labels labels, std::uint64_t value) {
  prometheus::ClientMetric& sample = family.metric.emplace_back();
  sample.label = std::move(labels);
  sample.counter.value = sample.gauge.value = static_cast<double>(value);
}

void add_gauge(Families& families, const std::string& name, std::uint64_t value,
               std::string_view help) {
  add_sample(add_family(families, name, false, help), {}, value);
}

struct LabelledPool {
  Labels labels;
  const pool::Stats* stats = nullptr;
};

void add_pools(Families& families, const std::string& prefix,
               const std::vector<LabelledPool>& pools) {
  for (const PoolFigure& figure : pool_figures) {
    auto& family =
        add_family(families, prefix + std::string(figure.name), figure.is_counter, figure.help);
    for (const auto& [labels, stats] : pools) add_sample(family, labels, stats->*figure.value);
  }
  auto& refused = add_family(families, prefix + "refused", true, "Takes that a cap refused.");
  for (const auto& [labels, stats] : pools) {
    for (std::size_t reason = 0; reason < pool::refusal_names.size(); ++reason) {
      Labels with_reason = labels;
      with_reason.push_back({"reason", std::string(pool::refusal_names[reason])});
      add_sample(refused, std::move(with_reason), stats->refusals[reason]);
    }
  }
}

void add_pool_sums(Families& families, const ServerReport& server) {
  std::vector<LabelledPool> pools;
  pools.reserve(server.pools.size());
  for (const PoolSum& sum : server.pools) pools.push_back({{{"pool", sum.name}}, &sum.stats});
  add_pools(families, "pool_", pools);

  auto& family = add_family(families, "pool_verdicts", false, "Pools that have this verdict.");
  for (const PoolSum& sum : server.pools) {
    for (std::size_t verdict = 0; verdict < advice::verdict_names.size(); ++verdict) {
      add_sample(family,
                 {{"pool", sum.name}, {"verdict", std::string(advice::verdict_names[verdict])}},
                 sum.verdicts[verdict]);
    }
  }
}

void add_session_pools(Families& families, const ServerReport& server) {
  std::vector<LabelledPool> pools;
  std::vector<const host::SessionReport*> sessions;
  for (const DiagnosedWorker& worker : server.workers) {
    for (const host::RoomReport& room : worker.report.rooms) {
      for (const host::SessionReport& session : worker.report.sessions_of(room)) {
        pools.push_back({{{"room", room.name.c_str()}, {"session", std::to_string(session.id)}},
                         &session.bullets});
        sessions.push_back(&session);
      }
    }
  }
  if (pools.empty()) return;
  add_pools(families, "session_pool_", pools);

  const auto add = [&](const std::string& name, std::uint32_t pool::Reading::* value,
                       std::string_view help) {
    auto& family = add_family(families, "session_pool_" + name, false, help);
    for (std::size_t at = 0; at < pools.size(); ++at) {
      add_sample(family, pools[at].labels, sessions[at]->current.*value);
    }
  };
  add("peak", &pool::Reading::peak, "The most slots that were ever in use at once.");
  add("cap", &pool::Reading::soft_cap, "The soft cap, which bounds the pool; 0 is none.");
  add("hard_cap", &pool::Reading::hard_cap, "The cap for weapons; 0 is none.");
  if (std::ranges::none_of(sessions, &host::SessionReport::is_bot)) return;
  auto& bots = add_family(families, "session_bot", false,
                          "1 for each session that is a bot of its game's rules.");
  for (std::size_t at = 0; at < pools.size(); ++at) {
    if (sessions[at]->is_bot) add_sample(bots, pools[at].labels, 1);
  }
}

// A counter that is the sum over the workers.
struct Total {
  const char* name;
  std::string_view help;
  std::uint64_t (*figure)(const host::Report&);
};

using Of = const host::Report&;
constexpr auto totals = std::to_array<Total>({
    {"ticks", "Ticks run, once per worker.", [](Of of) { return of.ticks.count; }},
    {"ticks_late", "Ticks that ended past --max-tick-load.", [](Of of) { return of.ticks.late; }},
    {"ticks_skipped", "Ticks given up after a long stall.", [](Of of) { return of.ticks.skipped; }},
    {"script_failures", "Matches whose script failed.", [](Of of) { return of.script_failures; }},
    {"memory_refusals", "New rooms, players and requests turned away for lack of memory.",
     [](Of of) { return of.memory_refusals; }},
    {"memory_endings", "Rooms that ended because the system refused them memory.",
     [](Of of) { return of.memory_endings; }},
    {"udp_sent_datagrams", "Datagrams sent.", [](Of of) { return of.traffic.sent.datagrams; }},
    {"udp_sent_bytes", "Bytes sent, without IP and UDP headers.",
     [](Of of) { return of.traffic.sent.bytes; }},
    {"udp_received_datagrams", "Datagrams received.",
     [](Of of) { return of.traffic.received.datagrams; }},
    {"udp_received_bytes", "Bytes received, without IP and UDP headers.",
     [](Of of) { return of.traffic.received.bytes; }},
    {"websocket_sent_datagrams", "Datagrams sent over WebSockets.",
     [](Of of) { return of.traffic.websocket_sent.datagrams; }},
    {"websocket_sent_bytes", "Their bytes, without framing.",
     [](Of of) { return of.traffic.websocket_sent.bytes; }},
    {"websocket_received_datagrams", "Datagrams received over WebSockets.",
     [](Of of) { return of.traffic.websocket_received.datagrams; }},
    {"websocket_received_bytes", "Their bytes, without framing.",
     [](Of of) { return of.traffic.websocket_received.bytes; }},
    {"snapshots", "Snapshots sent, once per client.",
     [](Of of) { return of.replication.snapshots; }},
    {"snapshot_datagrams", "Datagrams that snapshots took.",
     [](Of of) { return of.replication.datagrams; }},
    {"snapshot_payload_bytes", "Bytes of snapshots, before encryption.",
     [](Of of) { return of.replication.payload_bytes; }},
    {"snapshot_catch_up_records",
     "Records sent after a loss, a deferral or a late join, or on coming into view.",
     [](Of of) { return of.replication.catch_up_records; }},
    {"snapshot_deferred_records", "Records that a budget left out, once per client and snapshot.",
     [](Of of) { return of.replication.deferred_records; }},
});

void add_totals(Families& families, const ServerReport& server) {
  for (const Total& total : totals) {
    add_sample(add_family(families, total.name, true, total.help), {}, server.sum(total.figure));
  }
  add_sample(
      add_family(families, "recordings_lost", true, "Replays given up, for a slow or full disk."),
      {}, server.recordings_lost);
  add_sample(add_family(families, "log_lines_left_out", true,
                        "Lines that came too fast, or while the log was not being read."),
             {}, server.log_lines_left_out);
  auto& dropped = add_family(families, "udp_dropped", true, "Datagrams dropped.");
  for (std::size_t reason = 0; reason < link::drop_names.size(); ++reason) {
    add_sample(dropped, {{"reason", std::string(link::drop_names[reason])}},
               server.sum([reason](Of of) { return of.traffic.drops[reason]; }));
  }
}

void add_results(Families& families, const results::Figures& figures) {
  const auto add_counter = [&](const std::string& name, std::uint64_t value,
                               std::string_view help) {
    add_sample(add_family(families, name, true, help), {}, value);
  };
  add_gauge(families, "results_waiting", figures.unwritten,
            "Reports and results that the disk has yet to take.");
  add_counter("reports_lost", figures.lost, "Reports dropped, since too many waited for the disk.");
  add_gauge(families, "reports_waiting", figures.undelivered,
            "Stored reports and results that the backend has yet to take.");
  add_counter("reports_delivered", figures.delivered, "Reports and results that the backend took.");
  add_counter("reports_refused", figures.refused, "Those that it refused, which are set aside.");
  add_counter("report_failures", figures.failed_posts, "Posts that failed, and are tried again.");
}

void add_web(Families& families, const host::WebReport& web) {
  add_gauge(families, "websocket_connections", web.connections,
            "Open WebSockets, those that have yet to show a token too.");
  add_sample(add_family(families, "websocket_stale_datagrams", true,
                        "Datagrams dropped, since their client was not reading."),
             {}, web.stale_datagrams);
  auto& refused = add_family(families, "web_refused", true,
                             "Requests and connections that the web port turned away or closed.");
  for (std::size_t reason = 0; reason < host::web_refusal_names.size(); ++reason) {
    add_sample(refused, {{"reason", std::string(host::web_refusal_names[reason])}},
               web.refusals[reason]);
  }
}

void add_tick_durations(Families& families, const ServerReport& server) {
  auto& family = add_family(families, "tick_duration_seconds", false,
                            "Time for one tick, from datagrams in to datagrams out.");
  family.type = MetricType::Histogram;
  auto& histogram = family.metric.emplace_back().histogram;
  histogram.sample_sum = server.sum([](Of of) { return of.ticks.total_seconds; });
  const auto& bounds = host::TickReport::bucket_bounds_seconds;
  for (std::size_t at = 0; at <= bounds.size(); ++at) {
    histogram.sample_count += server.sum([at](Of of) { return of.ticks.buckets[at]; });
    histogram.bucket.push_back(
        {.cumulative_count = histogram.sample_count,
         .upper_bound = at < bounds.size() ? bounds[at] : std::numeric_limits<double>::infinity()});
  }
}

void add_admission(Families& families, const ServerReport& server) {
  add_gauge(families, "rooms", server.sum([](Of of) { return of.rooms.size(); }), "Rooms.");
  add_gauge(families, "sessions", server.sum(&host::Report::players), "Players in rooms.");
  add_gauge(families, "bots", server.sum(&host::Report::bots),
            "Bots that games' rules have added. They are not among the sessions.");
  add_gauge(families, "sessions_absent", server.sum(&host::Report::absent_players),
            "Players whose seats are kept for them to reconnect.");
  add_gauge(families, "spectators", server.sum([](Of of) { return of.spectators.size(); }),
            "Spectators. They are not among the sessions, but count against --max-sessions.");
  add_gauge(families, "profiles_waiting", server.sum(&host::Report::waiting_profiles),
            "Profiles whose players have yet to come.");
  add_gauge(families, "max_rooms", server.max_rooms, "The value of --max-rooms.");
  add_gauge(families, "max_sessions", server.max_sessions, "The value of --max-sessions.");
  add_gauge(families, "ready", server.refusal ? 0 : 1, "1 while new players are taken.");
  add_gauge(families, "draining", server.refusal == host::JoinRefusal::draining ? 1 : 0,
            "1 once the server is draining.");
  auto& refused =
      add_family(families, "joins_refused", true, "Tokens and rooms refused over HTTP.");
  for (std::size_t reason = 0; reason < host::join_refusal_names.size(); ++reason) {
    add_sample(refused, {{"reason", std::string(host::join_refusal_names[reason])}},
               server.refused_joins[reason]);
  }
}

void add_workers(Families& families, const ServerReport& server) {
  const auto add = [&](const std::string& name, std::string_view help, auto figure) {
    auto& family = add_family(families, "worker_" + name, false, help);
    for (std::size_t worker = 0; worker < server.workers.size(); ++worker) {
      add_sample(family, {{"worker", std::to_string(worker)}},
                 figure(server.workers[worker].report));
    }
  };
  add("rooms", "One worker's rooms.", [](Of of) { return of.rooms.size(); });
  add("sessions", "One worker's players.", [](Of of) { return of.players; });
  add("overloaded", "1 while its ticks run late, and it takes no new players.",
      [](Of of) { return of.is_overloaded ? 1U : 0U; });
}

void add_slowed_rooms(Families& families, const ServerReport& server) {
  auto& family = add_family(families, "room_slowed", false,
                            "1 for a room that goes without ticks, so that others keep theirs.");
  for (const DiagnosedWorker& worker : server.workers) {
    for (const host::RoomReport& room : worker.report.rooms) {
      if (room.time.is_slowed) add_sample(family, {{"room", room.name.c_str()}}, 1);
    }
  }
  const std::size_t count = family.metric.size();
  if (count == 0) families.pop_back();
  add_gauge(families, "rooms_slowed", count, "Rooms that go without ticks.");
}

void add_process(Families& families) {
  add_sample(add_family(families, "build_info", false, "Always 1."),
             {{"version", VOLLEY_VERSION},
              {"protocol", std::to_string(wire::version)},
              {"compiler", VOLLEY_COMPILER}},
             1);
  for (const auto& [name, help, value] : process_figures()) {
    const MetricType type = name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
    families.push_back({.name = std::string(name), .help = std::string(help), .type = type});
    prometheus::ClientMetric& sample = families.back().metric.emplace_back();
    sample.counter.value = sample.gauge.value = value;
  }
}

}  // namespace

Response metrics(const ServerReport& server, bool with_sessions) {
  Families families;
  add_process(families);
  add_admission(families, server);
  add_workers(families, server);
  add_slowed_rooms(families, server);
  add_totals(families, server);
  add_results(families, server.results);
  add_web(families, server.web);
  add_tick_durations(families, server);
  add_pool_sums(families, server);
  if (with_sessions) add_session_pools(families, server);
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = prometheus::TextSerializer().Serialize(families)};
}

}  // namespace volley::http
