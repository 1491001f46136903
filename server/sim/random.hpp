// The simulation's generator. The standard library's distributions differ between compilers.
#pragma once

#include "protocol/motion/mix.hpp"

namespace volley::sim {

struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() { return mix(state += 0x9e3779b97f4a7c15); }

  /// From `low` to `high`, both included.
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<std::int32_t>(low + static_cast<std::int64_t>((next() >> 32) * count >> 32));
  }
};

}  // namespace volley::sim
