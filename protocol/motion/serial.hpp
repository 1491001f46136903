// Counters that wrap: ticks, and the ids of bullets and entities.
#pragma once

#include <compare>
#include <cstdint>

namespace volley {

/// A 32-bit counter. Two values compare correctly across the wrap while they are under 2^31 apart.
template <class Tag>
struct Serial {
  std::uint32_t value = 0;

  friend constexpr Serial operator+(Serial a, std::int32_t count) {
    return {a.value + static_cast<std::uint32_t>(count)};
  }
  friend constexpr Serial operator-(Serial a, std::int32_t count) {
    return {a.value - static_cast<std::uint32_t>(count)};
  }
  friend constexpr std::int32_t operator-(Serial a, Serial b) {
    return static_cast<std::int32_t>(a.value - b.value);
  }
  friend constexpr bool operator==(Serial, Serial) = default;
  friend constexpr std::strong_ordering operator<=>(Serial a, Serial b) { return a - b <=> 0; }
};

using Tick = Serial<struct TickTag>;

/// Identifies a bullet in a room for one life, from launch to death. A recycled slot gets a new id.
using LifeId = Serial<struct LifeTag>;

/// Identifies a player, enemy or pickup in a room for one life, from spawn to death.
using EntityId = Serial<struct EntityTag>;

}  // namespace volley
