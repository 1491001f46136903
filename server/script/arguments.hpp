// Reads a native's arguments and pushes its results, converting between Lua's units and the
// simulation's.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <variant>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/ratio.hpp"
#include "server/script/sandbox.hpp"

namespace volley::script {

/// Pushes a number, a flag, a text, a length or an angle, or nil for an empty optional.
template <class Value>
void push(lua_State* lua, const Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    lua_pushboolean(lua, static_cast<int>(value));
  } else if constexpr (std::is_integral_v<Value>) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value));
  } else if constexpr (std::is_same_v<Value, double>) {
    lua_pushnumber(lua, value);
  } else if constexpr (std::is_same_v<Value, Fixed>) {
    lua_pushnumber(lua, value.to_double());
  } else if constexpr (std::is_same_v<Value, Angle>) {
    lua_pushnumber(lua, value.raw * 360.0 / Angle::full_turn);
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    const std::string_view text = value;
    lua_pushlstring(lua, text.data(), text.size());
  } else if (value) {
    push(lua, *value);
  } else {
    lua_pushnil(lua);
  }
}

/// Sets a field of the table that is on top of the stack.
template <class Value>
void set_field(lua_State* lua, const char* name, const Value& value) {
  push(lua, value);
  lua_setfield(lua, -2, name);
}

/// Pops a value, and adds it to the end of the list that is below it.
inline void append(lua_State* lua) { lua_rawseti(lua, -2, luaL_len(lua, -2) + 1); }

/// Reads a call's arguments from first to last. One that is wrong raises an error with its name.
class Arguments {
 public:
  explicit Arguments(lua_State* state) : lua(state) {}

  /// Whether the next argument is given. If it is nil, it is skipped.
  [[nodiscard]] bool has_next();
  void skip(int count) { read_ += count; }
  [[nodiscard]] bool flag() { return lua_toboolean(lua, ++read_) != 0; }
  [[nodiscard]] std::int64_t integer() { return lua_tointeger(lua, ++read_); }
  [[nodiscard]] double number(std::string_view name, double least, double most);
  /// Rounded to the nearest.
  [[nodiscard]] std::int32_t count(std::string_view name, double least, double most);
  [[nodiscard]] Fixed length(std::string_view name);
  /// Reads x and y. A point far outside any arena is brought nearer, but stays outside.
  [[nodiscard]] Vec point();
  [[nodiscard]] Angle angle(std::string_view name = "angle");
  [[nodiscard]] Ratio ratio(std::string_view name);
  /// Reads units a second, up to `most` a tick, and returns them per tick.
  [[nodiscard]] Fixed speed(int tick_rate, Fixed most);
  [[nodiscard]] std::string_view text(std::string_view name);

  /// The index of the definition, or of the name, that the next argument names.
  template <class Definition, class Name = std::identity>
  [[nodiscard]] std::uint8_t choice(std::string_view noun, const std::vector<Definition>& all,
                                    Name name_of = {}) {
    const std::string_view name = text(noun);
    const auto found = std::ranges::find(all, name, name_of);
    if (found != all.end()) return static_cast<std::uint8_t>(found - all.begin());
    std::string names;
    for (const Definition& one : all)
      names += (names.empty() ? "" : ", ") + std::invoke(name_of, one);
    refuse("there is no " + std::string(noun) + " \"" + std::string(name) + "\"; the game has " +
           (names.empty() ? "none" : names));
  }

  [[noreturn]] void refuse(const std::string& why) const { raise_error(lua, why); }

  /// Pushes the values and returns their number, which is what a native returns.
  template <class... Values>
  [[nodiscard]] int results(const Values&... values) const {
    (push(lua, values), ...);
    return sizeof...(values);
  }

  lua_State* const lua;

 private:
  int read_ = 0;
};

}  // namespace volley::script
