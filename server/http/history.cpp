#include "server/http/history.hpp"

#include <numeric>

namespace volley::http {
namespace {

std::uint64_t refusals_in(const pool::Stats& stats) {
  return std::reduce(stats.refusals.begin(), stats.refusals.end());
}

// Estimates the counters that a pool started with, when its first sample finds it in use. Slots
// beyond its peak can only have been prewarmed.
pool::Stats initial_stats(const pool::Stats& stats, std::uint32_t peak) {
  return {.created = stats.created > peak && stats.discarded == 0 ? stats.created : 0};
}

// Moves the key's history to the new map. Those of ended sessions and pools stay in the old one.
template <class Histories>
auto& carry_over(Histories& from, Histories& to, const typename Histories::key_type& key) {
  to.insert(from.extract(key));
  return to[key];
}

}  // namespace

// A new level, or a room that starts again, has new pools by the old names.
bool PoolHistory::has_restarted(const pool::Stats& now) const {
  if (counters_.values().empty()) return true;
  const pool::Stats& last = counters_.values().back();
  return now.taken < last.taken || now.created < last.created ||
         !std::ranges::equal(now.refusals, last.refusals, std::greater_equal());
}

void PoolHistory::push(const pool::Stats& stats, std::uint32_t peak) {
  if (has_restarted(stats)) {
    counters_ = {};
    counters_.push(initial_stats(stats, peak));
  }
  active.push(static_cast<std::uint32_t>(stats.active));
  refused.push(
      static_cast<std::uint32_t>(refusals_in(stats) - refusals_in(counters_.values().back())));
  counters_.push(stats);
}

Diagnosis PoolHistory::diagnose(const pool::Stats& now, std::uint32_t peak) const {
  if (has_restarted(now)) return http::diagnose(initial_stats(now, peak), now, {});
  return http::diagnose(counters_.values().front(), now, active.values());
}

std::uint64_t SessionHistory::bytes_per_second() const {
  const auto totals = sent_bytes.values();
  // A session that has left reports no link.
  if (totals.size() < 2 || totals.back() < totals.front()) return 0;
  return (totals.back() - totals.front()) / (totals.size() - 1);
}

void History::sample(std::span<const host::Report> reports) {
  sample_sessions(reports);
  sample_room_pools(reports);
  sample_totals(reports);
}

void History::sample_sessions(std::span<const host::Report> reports) {
  auto earlier = std::exchange(sessions_, {});
  for (const host::Report& report : reports) {
    for (const host::SessionReport& session : report.sessions) {
      SessionHistory& samples = carry_over(earlier, sessions_, session.id);
      samples.pool.push(session.in_current_world, session.peak);
      samples.sent_bytes.push(session.link.sent_bytes);
    }
  }
}

void History::sample_room_pools(std::span<const host::Report> reports) {
  auto earlier = std::exchange(room_pools_, {});
  for (std::size_t worker = 0; worker < reports.size(); ++worker) {
    for (const host::RoomReport& room : reports[worker].rooms) {
      for (const host::PoolReport& pool : reports[worker].pools_of(room)) {
        if (pool.stats.taken == 0 && refusals_in(pool.stats) == 0) continue;
        carry_over(earlier, room_pools_, {worker, room.serial, pool.name})
            .push(pool.in_current_world, pool.peak);
      }
    }
  }
}

void History::sample_totals(std::span<const host::Report> reports) {
  Totals now;
  std::uint64_t players = 0;
  for (const host::Report& report : reports) {
    players += report.players;
    now.ticks += report.ticks.count;
    now.tick_seconds += report.ticks.total_seconds;
    now.payload_bytes += report.replication.payload_bytes;
    now.refused_takes += refusals_in(report.bullets);
    for (const host::PoolReport& pool : report.pools) now.refused_takes += refusals_in(pool.stats);
  }
  const Totals then = std::exchange(totals_, now);
  const auto tick_microseconds =
      static_cast<std::uint64_t>((now.tick_seconds - then.tick_seconds) * 1e6);
  seconds_.push(
      {.players = players,
       .bytes_per_client = players > 0 ? (now.payload_bytes - then.payload_bytes) / players : 0,
       .mean_tick_microseconds =
           now.ticks > then.ticks ? tick_microseconds / (now.ticks - then.ticks) : 0,
       .refused_takes = now.refused_takes - then.refused_takes});
}

const SessionHistory& History::of(const host::SessionReport& session) const {
  const auto found = sessions_.find(session.id);
  return found != sessions_.end() ? found->second : empty_;
}

const PoolHistory& History::of(std::size_t worker, const host::RoomReport& room,
                               const host::PoolReport& pool) const {
  const auto found = room_pools_.find({worker, room.serial, pool.name});
  return found != room_pools_.end() ? found->second : empty_.pool;
}

}  // namespace volley::http
