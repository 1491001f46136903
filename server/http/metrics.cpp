#include "server/http/metrics.hpp"

#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "server/http/pool_figures.hpp"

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

void add_counter(Families& families, const std::string& name, std::uint64_t value,
                 std::string_view help) {
  add_sample(add_family(families, name, true, help), {}, value);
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

void add_session_pools(Families& families, const host::Report& report) {
  if (report.sessions.empty()) return;
  std::vector<LabelledPool> pools;  // In the order of `report.sessions`.
  for (const host::RoomReport& room : report.rooms) {
    for (const host::SessionReport& session : report.sessions_of(room)) {
      pools.push_back({{{"room", room.name.c_str()}, {"session", std::to_string(session.id)}},
                       &session.bullets});
    }
  }
  add_pools(families, "session_pool_", pools);

  const auto add_gauge = [&](const std::string& name, std::uint32_t host::SessionReport::* value,
                             std::string_view help) {
    auto& family = add_family(families, "session_pool_" + name, false, help);
    for (std::size_t at = 0; at < pools.size(); ++at) {
      add_sample(family, pools[at].labels, report.sessions[at].*value);
    }
  };
  add_gauge("peak", &host::SessionReport::peak, "The most slots that were ever in use at once.");
  add_gauge("cap", &host::SessionReport::soft_cap,
            "The soft cap, which bounds the pool; 0 is none.");
  add_gauge("hard_cap", &host::SessionReport::hard_cap, "The cap for weapons; 0 is none.");
}

void add_ticks(Families& families, const host::TickReport& ticks) {
  add_counter(families, "ticks", ticks.count, "Ticks run, once per worker.");
  add_counter(families, "ticks_skipped", ticks.skipped, "Ticks given up after a long stall.");

  auto& family = add_family(families, "tick_duration_seconds", false,
                            "Time for one tick, from datagrams in to datagrams out.");
  family.type = MetricType::Histogram;
  auto& histogram = family.metric.emplace_back().histogram;
  histogram.sample_sum = ticks.total_seconds;
  const auto& bounds = host::TickReport::bucket_bounds_seconds;
  for (std::size_t at = 0; at < ticks.buckets.size(); ++at) {
    histogram.sample_count += ticks.buckets[at];
    histogram.bucket.push_back(
        {.cumulative_count = histogram.sample_count,
         .upper_bound = at < bounds.size() ? bounds[at] : std::numeric_limits<double>::infinity()});
  }
}

void add_traffic(Families& families, const link::Traffic& traffic) {
  add_counter(families, "udp_sent_datagrams", traffic.sent.datagrams, "Datagrams sent.");
  add_counter(families, "udp_sent_bytes", traffic.sent.bytes,
              "Bytes sent, without IP and UDP headers.");
  add_counter(families, "udp_received_datagrams", traffic.received.datagrams,
              "Datagrams received.");
  add_counter(families, "udp_received_bytes", traffic.received.bytes,
              "Bytes received, without IP and UDP headers.");
  auto& dropped = add_family(families, "udp_dropped", true, "Datagrams dropped.");
  for (std::size_t reason = 0; reason < link::drop_names.size(); ++reason) {
    add_sample(dropped, {{"reason", std::string(link::drop_names[reason])}}, traffic.drops[reason]);
  }
}

void add_snapshots(Families& families, const replication::Stats& stats) {
  add_counter(families, "snapshots", stats.snapshots, "Snapshots sent, once per client.");
  add_counter(families, "snapshot_datagrams", stats.datagrams, "Datagrams that snapshots took.");
  add_counter(families, "snapshot_payload_bytes", stats.payload_bytes,
              "Bytes of snapshots, before encryption.");
  add_counter(families, "snapshot_catch_up_records", stats.catch_up_records,
              "Records sent after a loss, a deferral or a late join, or on coming into view.");
  add_counter(families, "snapshot_deferred_records", stats.deferred_records,
              "Records that a budget left out, once per client and snapshot.");
}

}  // namespace

Response metrics(const host::Report& report) {
  Families families;
  add_sample(add_family(families, "rooms", false, "Rooms."), {}, report.rooms.size());
  add_sample(add_family(families, "sessions", false, "Players in rooms."), {}, report.players);
  add_sample(add_family(families, "sessions_absent", false,
                        "Players whose seats are kept for them to reconnect."),
             {}, report.absent_players);
  add_ticks(families, report.ticks);
  add_traffic(families, report.traffic);
  add_snapshots(families, report.replication);
  std::vector<LabelledPool> pools{{{{"pool", std::string(player_bullets)}}, &report.bullets}};
  for (const host::PoolReport& pool : report.pools) {
    pools.push_back({{{"pool", pool.name.c_str()}}, &pool.stats});
  }
  add_pools(families, "pool_", pools);
  add_session_pools(families, report);
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = prometheus::TextSerializer().Serialize(families)};
}

}  // namespace volley::http
