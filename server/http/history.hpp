// The last minute of the workers' reports, which verdicts, rates and charts are made from.
#pragma once

#include <map>
#include <unordered_map>

#include "server/host/reports/report.hpp"
#include "server/http/verdict.hpp"

namespace volley::http {

/// The last `Length` values that were pushed, the newest last.
template <class Value, std::size_t Length>
class RecentValues {
 public:
  void push(const Value& value) {
    if (values_.size() == Length) values_.erase(values_.begin());
    values_.push_back(value);
  }
  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  std::vector<Value> values_;
};

constexpr std::size_t history_seconds = 60;

/// One pool's samples, one for each second.
class PoolHistory {
 public:
  void push(const pool::Stats& stats, std::uint32_t peak);
  [[nodiscard]] Diagnosis diagnose(const pool::Stats& now, std::uint32_t peak) const;

  RecentValues<std::uint32_t, history_seconds> active;
  RecentValues<std::uint32_t, history_seconds> refused;  // In each second.

 private:
  [[nodiscard]] bool has_restarted(const pool::Stats& now) const;

  RecentValues<pool::Stats, verdict_seconds> counters_;
};

struct SessionHistory {
  PoolHistory pool;
  RecentValues<std::uint64_t, 4> sent_bytes;

  [[nodiscard]] std::uint64_t bytes_per_second() const;
};

/// The whole server's figures for one second.
struct Second {
  std::uint64_t players = 0;
  std::uint64_t bytes_per_client = 0;
  std::uint64_t mean_tick_microseconds = 0;
  std::uint64_t refused_takes = 0;
};

class History {
 public:
  /// Call it once a second, with each worker's report.
  void sample(std::span<const host::Report> reports);

  // A session or pool that has not been sampled yet has an empty history.
  [[nodiscard]] const SessionHistory& of(const host::SessionReport& session) const;
  [[nodiscard]] const PoolHistory& of(std::size_t worker, const host::RoomReport& room,
                                      const host::PoolReport& pool) const;
  [[nodiscard]] std::span<const Second> seconds() const { return seconds_.values(); }

 private:
  using RoomPoolKey = std::tuple<std::size_t, std::uint64_t, decltype(host::PoolReport::name)>;

  struct Totals {
    std::uint64_t ticks = 0;
    double tick_seconds = 0;
    std::uint64_t payload_bytes = 0;
    std::uint64_t refused_takes = 0;
  };

  void sample_sessions(std::span<const host::Report> reports);
  void sample_room_pools(std::span<const host::Report> reports);
  void sample_totals(std::span<const host::Report> reports);

  std::unordered_map<std::uint64_t, SessionHistory> sessions_;
  std::map<RoomPoolKey, PoolHistory> room_pools_;
  Totals totals_;
  RecentValues<Second, history_seconds> seconds_;
  SessionHistory empty_;
};

}  // namespace volley::http
