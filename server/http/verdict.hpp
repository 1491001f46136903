// Judges a pool's health from its recent figures, and names the game's setting that would help.
#pragma once

#include <span>
#include <string>

#include "server/pool/stats.hpp"

namespace volley::http {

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

struct Diagnosis {
  Verdict verdict = Verdict::idle;
  pool::Refusal cap = pool::Refusal::hard_cap;  // For `capped`: the cap that refused the most.
};

/// `earlier` is from `verdict_seconds` ago. `actives` has the number of active slots in each
/// second, the newest last.
[[nodiscard]] Diagnosis diagnose(const pool::Stats& earlier, const pool::Stats& now,
                                 std::span<const std::uint32_t> actives);

struct Remedy {
  std::string setting;  // Empty if there is nothing to change.
  std::string advice;
};

/// `pool` is the pool's name in the telemetry, such as `enemy:grunt`.
[[nodiscard]] Remedy remedy_for(const Diagnosis& diagnosis, std::string_view pool);

}  // namespace volley::http
