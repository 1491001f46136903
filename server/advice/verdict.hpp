// Judges a pool's health from its recent figures, and estimates how many slots it is asked for.
#pragma once

#include <bitset>

#include "server/advice/recent_values.hpp"
#include "server/pool/stats.hpp"

namespace volley::advice {

/// From the least worrying to the most. A sum of pools has the worst of theirs.
enum class Verdict : std::uint8_t { idle, healthy, cold, churning, capped, leaking };

constexpr auto verdict_names =
    std::to_array<std::string_view>({"idle", "healthy", "cold", "churning", "capped", "leaking"});

[[nodiscard]] constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names[static_cast<std::size_t>(verdict)];
}

/// How far back the counters are compared.
constexpr std::size_t verdict_seconds = 10;
/// How long a pool must only grow to be leaking.
constexpr std::size_t leak_seconds = 30;
constexpr std::size_t history_seconds = 60;

struct Diagnosis {
  Verdict verdict = Verdict::idle;
  /// The most that have been active at once, or would have been with no cap.
  std::uint64_t demand = 0;
  std::bitset<pool::refusal_names.size()> refusing;  // The caps that have refused.
  std::uint32_t hard_cap = UINT32_MAX;               // With its player's modifiers.
  bool has_set_max = false;                          // See `pool::Reading`.

  [[nodiscard]] bool is_troubled() const { return verdict > Verdict::healthy; }
  [[nodiscard]] bool is_refused_by(pool::Refusal cap) const {
    return refusing[static_cast<std::size_t>(cap)];
  }
  /// Takes in another pool with the same settings, or the same pool at another time.
  void merge(const Diagnosis& other);
};

/// One pool's samples, one for each second.
class PoolHistory {
 public:
  void push(const pool::Reading& now);
  /// Growth up to `most_by_design` is no leak.
  [[nodiscard]] Diagnosis diagnose(const pool::Reading& now,
                                   std::uint64_t most_by_design = UINT64_MAX) const;

  RecentValues<std::uint32_t, history_seconds> active;
  RecentValues<std::uint32_t, history_seconds> refused;  // In each second.

 private:
  [[nodiscard]] bool has_restarted(const pool::Reading& now) const;
  [[nodiscard]] bool only_grows() const;
  [[nodiscard]] std::uint64_t unmet_demand(const pool::Stats& now) const;

  // In each second since the pool began.
  RecentValues<std::uint32_t, history_seconds> taken_;
  RecentValues<std::uint32_t, history_seconds> released_;
  RecentValues<pool::Reading, verdict_seconds> readings_;
};

}  // namespace volley::advice
