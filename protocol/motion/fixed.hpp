// Fixed-point lengths and points, so that every machine computes the same positions.
#pragma once

#include <compare>
#include <cstdint>

namespace volley {

/// A length in 4096ths of a world unit.
struct Fixed {
  static constexpr int fraction_bits = 12;
  static constexpr std::int32_t one = 1 << fraction_bits;

  std::int32_t raw = 0;

  [[nodiscard]] static constexpr Fixed units(std::int32_t whole) { return {whole * one}; }
  /// For display only: nothing that is simulated may pass through floating point.
  [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw) / one; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
  friend constexpr Fixed operator*(Fixed a, std::int32_t times) { return {a.raw * times}; }
  friend constexpr Fixed operator/(Fixed a, std::int32_t parts) { return {a.raw / parts}; }
};

/// A point, or a displacement. x grows to the right and y downward.
struct Vec {
  Fixed x;
  Fixed y;

  [[nodiscard]] static constexpr Vec units(std::int32_t whole_x, std::int32_t whole_y) {
    return {Fixed::units(whole_x), Fixed::units(whole_y)};
  }

  friend constexpr bool operator==(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, std::int32_t times) { return {a.x * times, a.y * times}; }
  friend constexpr Vec operator/(Vec a, std::int32_t parts) { return {a.x / parts, a.y / parts}; }
};

}  // namespace volley
