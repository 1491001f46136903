// A pool's counters. Always: taken - released = active, and created - discarded = active + parked.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

namespace volley::pool {

enum class Refusal : std::uint8_t { hard_cap, soft_cap, room_cap };

/// Metric labels, in the order of `Refusal`.
constexpr auto refusal_names =
    std::to_array<std::string_view>({"hard_cap", "soft_cap", "room_cap"});

struct Stats {
  std::uint64_t active = 0;
  std::uint64_t parked = 0;
  std::uint64_t created = 0;
  std::uint64_t taken = 0;
  std::uint64_t reused = 0;  // Takes of a slot that had been used before.
  std::uint64_t released = 0;
  std::uint64_t discarded = 0;
  std::array<std::uint64_t, refusal_names.size()> refusals{};

  [[nodiscard]] std::uint64_t refused(Refusal reason) const {
    return refusals[static_cast<std::size_t>(reason)];
  }

  [[nodiscard]] std::uint64_t refused() const {
    return std::reduce(refusals.begin(), refusals.end());
  }

  /// Returns the counters as they would be after the pool released and discarded all its slots.
  [[nodiscard]] Stats ended() const;

  Stats& operator+=(const Stats& other);
  friend bool operator==(const Stats&, const Stats&) = default;
};

/// All the figures of one pool, at one moment.
struct Reading {
  Stats stats;
  std::uint64_t misses = 0;  // Takes that found no parked slot.
  std::uint32_t peak = 0;
  std::uint32_t hard_cap = 0;
  std::uint32_t soft_cap = 0;
  bool has_set_max = false;  // Its cap is no longer the one that it was made with.
};

}  // namespace volley::pool
