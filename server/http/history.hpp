// The last minute of the workers' reports, which verdicts, rates and charts are made from.
#pragma once

#include <map>
#include <unordered_map>

#include "server/host/reports/report.hpp"
#include "server/http/verdict.hpp"

namespace volley::http {

/// The latest values, the newest last.
template <class Value, std::size_t Length>
class Latest {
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

class PoolTrack {
 public:
  void push(const pool::Stats& stats, std::uint32_t peak);
  [[nodiscard]] Diagnosis diagnose(const pool::Stats& now, std::uint32_t peak) const;

  Latest<std::uint32_t, history_seconds> active;
  Latest<std::uint32_t, history_seconds> refused;  // In each second.

 private:
  [[nodiscard]] bool has_restarted(const pool::Stats& now) const;

  Latest<pool::Stats, verdict_seconds> counters_;
};

struct SessionTrack {
  PoolTrack pool;
  Latest<std::uint64_t, 4> sent_bytes;

  [[nodiscard]] std::uint64_t bytes_per_second() const;
};

/// Of the whole server, in one second.
struct Second {
  std::uint64_t players = 0;
  std::uint64_t bytes_per_client = 0;
  std::uint64_t mean_tick_microseconds = 0;
  std::uint64_t refused_takes = 0;
};

class History {
 public:
  /// Call it once a second, with the reports by worker.
  void sample(std::span<const host::Report> reports);

  // What has not been sampled yet has an empty track.
  [[nodiscard]] const SessionTrack& of(const host::SessionReport& session) const;
  [[nodiscard]] const PoolTrack& of(std::size_t worker, const host::RoomReport& room,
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

  std::unordered_map<std::uint64_t, SessionTrack> sessions_;
  std::map<RoomPoolKey, PoolTrack> room_pools_;
  Totals totals_;
  Latest<Second, history_seconds> seconds_;
  SessionTrack empty_;
};

}  // namespace volley::http
