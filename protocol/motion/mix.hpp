// An integer hash that gives the same result on every machine.
#pragma once

#include <cstdint>

namespace volley {

/// SplitMix64's output function: every bit of the input affects every bit of the result.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace volley
