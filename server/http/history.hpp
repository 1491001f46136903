// The last minute of the workers' reports, which verdicts, rates and charts are made from.
#pragma once

#include <map>
#include <unordered_map>

#include "server/advice/verdict.hpp"
#include "server/host/reports/report.hpp"

namespace volley::http {

using advice::Diagnosis;
using advice::PoolHistory;
using advice::RecentValues;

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
  RecentValues<Second, advice::history_seconds> seconds_;
  SessionHistory empty_;
};

}  // namespace volley::http
