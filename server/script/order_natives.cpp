// The order of a table's keys: numbers, strings, booleans, things, Lua's own functions, and then
// other tables, functions and coroutines from the oldest on.

#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

// The arguments that both natives have after their first. runtime/order.lua describes them.
constexpr int life_key_at = 2;
constexpr int behind_at = 3;
constexpr int builtins_at = 4;

struct OrderedKey {
  int rank = 0;
  long double number = 0;  // It holds every integer.
  std::string_view text;
  lua_Integer found_at = 0;

  friend bool operator<(const OrderedKey& a, const OrderedKey& b) {
    return std::tie(a.rank, a.number, a.text) < std::tie(b.rank, b.number, b.text);
  }
};

// It leaves what it has looked up on the stack.
OrderedKey order_of_object(const Arguments& in, int key) {
  lua_State* lua = in.lua;
  const auto look_up = [lua](int table, int with) {
    lua_pushvalue(lua, with);
    return lua_rawget(lua, table);
  };
  if (lua_istable(lua, key) && look_up(key, life_key_at) == LUA_TTABLE &&
      lua_getfield(lua, -1, "id") == LUA_TNUMBER)
    return {3, static_cast<long double>(lua_tointeger(lua, -1))};
  // One of Lua's own functions is no allocated object, unless it has upvalues.
  if (lua_iscfunction(lua, key) != 0 && lua_getupvalue(lua, key, 1) == nullptr) {
    look_up(builtins_at, key);
    return {4, static_cast<long double>(lua_tointeger(lua, -1))};
  }
  const bool is_view = look_up(behind_at, key) == LUA_TTABLE;
  const std::uint64_t number =
      Sandbox::number_of(lua_isthread(lua, key) ? lua_getextraspace(lua_tothread(lua, key))
                                                : lua_topointer(lua, is_view ? -1 : key));
  // When `ready` runs depends on the pools' warmth.
  if (number == 0) in.refuse("a key that was made in ready has no order; make it in on_spawn");
  return {5, static_cast<long double>(number), is_view ? "view" : ""};
}

OrderedKey order_of(const Arguments& in, int key) {
  lua_State* lua = in.lua;
  if (lua_isinteger(lua, key) != 0) return {0, static_cast<long double>(lua_tointeger(lua, key))};
  switch (lua_type(lua, key)) {
    case LUA_TNUMBER: return {0, lua_tonumber(lua, key)};
    case LUA_TSTRING: return {1, 0, {lua_tostring(lua, key), lua_rawlen(lua, key)}};
    case LUA_TBOOLEAN: return {2, static_cast<long double>(lua_toboolean(lua, key))};
    default: break;
  }
  const int top = lua_gettop(lua);
  const OrderedKey order = order_of_object(in, key);
  lua_settop(lua, top);
  return order;
}

// Returns a list of a table's keys, but for the one under which things keep their lives.
int ordered_keys(ScriptContext& /*context*/, Arguments& in) {
  lua_State* lua = in.lua;
  constexpr int found = builtins_at + 1;
  std::vector<OrderedKey> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    if (lua_rawequal(lua, -1, life_key_at) != 0) continue;
    keys.push_back(order_of(in, found + 1));
    keys.back().found_at = std::ssize(keys);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, found, keys.back().found_at);
  }
  std::ranges::sort(keys, std::less());
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer place = 0; const OrderedKey& key : keys) {
    lua_rawgeti(lua, found, key.found_at);
    lua_rawseti(lua, -2, ++place);
  }
  return 1;
}

// Compares the first argument with the last.
int is_before(ScriptContext& /*context*/, Arguments& in) {
  const OrderedKey first = order_of(in, 1);
  return in.results(first < order_of(in, builtins_at + 1));
}

constexpr auto all_order_natives = std::to_array<NamedNative>({
    {"ordered_keys", ordered_keys, false},
    {"is_before", is_before, false},
});

}  // namespace

std::span<const NamedNative> order_natives() { return all_order_natives; }

}  // namespace volley::script
