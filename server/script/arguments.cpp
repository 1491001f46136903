#include "server/script/arguments.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/motion/arena.hpp"

namespace volley::script {
namespace {

constexpr double any_number = 1e15;
constexpr double far_off_units = 2.0 * Arena::max_side_units;

Fixed fixed_of(double units) {
  return {static_cast<std::int32_t>(std::lround(units * Fixed::one))};
}

}  // namespace

bool Arguments::has_next() {
  const bool is_given = !lua_isnoneornil(lua, read_ + 1);
  if (!is_given) ++read_;
  return is_given;
}

double Arguments::number(std::string_view name, double least, double most) {
  if (lua_type(lua, ++read_) != LUA_TNUMBER) {
    refuse(fmt::format("{} must be a number, not {}", name,
                       lua_isnone(lua, read_) ? "nil" : luaL_typename(lua, read_)));
  }
  const double value = lua_tonumber(lua, read_);
  if (std::isnan(value) || value < least || value > most)
    refuse(fmt::format("{} cannot be {}; use a number from {} to {}", name, value, least, most));
  return value;
}

std::int32_t Arguments::count(std::string_view name, double least, double most) {
  return static_cast<std::int32_t>(std::lround(number(name, least, most)));
}

Fixed Arguments::length(std::string_view name) {
  return fixed_of(std::min(number(name, 0, HUGE_VAL), far_off_units));
}

Vec Arguments::point() {
  const auto coordinate = [this](std::string_view name) {
    return fixed_of(
        std::clamp(number(name, -any_number, any_number), -far_off_units, far_off_units));
  };
  const Fixed x = coordinate("x");
  return {x, coordinate("y")};
}

Angle Arguments::angle(std::string_view name) {
  return Angle::wrapped(
      std::lround(std::fmod(number(name, -any_number, any_number), 360) * Angle::full_turn / 360));
}

Ratio Arguments::ratio(std::string_view name) {
  return {static_cast<std::int32_t>(std::lround(number(name, 0, Ratio::most) * Ratio::one))};
}

Fixed Arguments::speed(int tick_rate, Fixed most) {
  const double per_tick = Fixed::one / static_cast<double>(tick_rate);
  return {static_cast<std::int32_t>(
      std::lround(number("speed", 0, std::floor(most.raw / per_tick)) * per_tick))};
}

std::string_view Arguments::text(std::string_view name) {
  if (lua_type(lua, ++read_) != LUA_TSTRING) {
    refuse(fmt::format("{} must be a string, not {}", name,
                       lua_isnone(lua, read_) ? "nil" : luaL_typename(lua, read_)));
  }
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, read_, &size);
  return {text, size};
}

}  // namespace volley::script
