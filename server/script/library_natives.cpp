// The natives that the runtime's own library needs: loading, printing, the limits and the maths.

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <utf8.h>

#include "server/script/bounded_patterns.hpp"
#include "server/script/exact_math.hpp"
#include "server/script/json.hpp"
#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_printed_bytes = 1000;

int draw_random(ScriptContext& context, Arguments& in) {
  return in.results(context.world->random.next());
}

int print_line(ScriptContext& context, Arguments& in) {
  if (context.prints_left == 0) return 0;
  context.output.printed.emplace_back(in.text("the line").substr(0, max_printed_bytes));
  if (--context.prints_left == 0)
    context.output.printed.emplace_back("(more than this is left out, for a few seconds)");
  return 0;
}

// Compiles one of the game's files, for the environment that comes second. Nil if there is none.
int load_source(ScriptContext& context, Arguments& in) {
  const std::string name(in.text("the file"));
  const auto source = context.game.scripts->sources.find(name);
  if (source == context.game.scripts->sources.end()) return 0;
  const std::string& text = source->second;
  if (text.starts_with(LUA_SIGNATURE[0]))
    in.refuse(name + ":1: this file is compiled; use its source");
  if (luaL_loadbufferx(in.lua, text.data(), text.size(), ("@" + name).c_str(), "t") != LUA_OK)
    lua_error(in.lua);
  lua_pushvalue(in.lua, 2);
  lua_setupvalue(in.lua, -2, 1);
  return 1;
}

// What runs meanwhile has an allowance of its own, so that the pools' warmth cannot spend the
// tick's.
int close_world(ScriptContext& context, Arguments& in) {
  context.is_world_closed = true;
  return in.results(Sandbox::of(in.lua).swap_allowance(std::nullopt));
}

int open_world(ScriptContext& context, Arguments& in) {
  context.is_world_closed = false;
  Sandbox::of(in.lua).swap_allowance(in.integer());
  return 0;
}

// Events that are frequent are raised only once a script listens.
int want_event(ScriptContext& context, Arguments& in) {
  const std::string_view name = in.text("the event");
  if (name == "hit") context.wants_hits = context.wants_all_hits = true;
  if (name == "on_hit") context.wants_hits = true;
  if (name == "input:press" || name == "input:release") context.wants_buttons = true;
  if (name == "tick") context.wants_ticks = true;
  if (name == "weapon:shot") context.wants_shots = true;
  return 0;
}

// For what a pcall has caught: the limits are not the script's to overrule.
int check_caught(ScriptContext& /*context*/, Arguments& in) {
  Sandbox& sandbox = Sandbox::of(in.lua);
  sandbox.check();
  if (in.flag()) sandbox.fail(sandbox.out_of_memory());
  return 0;
}

// For a string that is about to be made, which may be far too large to try.
int check_size(ScriptContext& /*context*/, Arguments& in) {
  Sandbox& sandbox = Sandbox::of(in.lua);
  if (lua_tonumber(in.lua, 1) > static_cast<double>(sandbox.memory_limit()))
    sandbox.fail(sandbox.out_of_memory());
  return 0;
}

// Lists a table's values in the order of its keys, which are whole numbers.
int list_in_order(ScriptContext& /*context*/, Arguments& in) {
  std::vector<lua_Integer> keys;
  for (lua_pushnil(in.lua); lua_next(in.lua, 1) != 0; lua_pop(in.lua, 1))
    keys.push_back(lua_tointeger(in.lua, -2));
  boost::sort::spreadsort::integer_sort(keys.begin(), keys.end());
  lua_createtable(in.lua, static_cast<int>(keys.size()), 0);
  lua_Integer index = 0;
  for (const lua_Integer key : keys) {
    lua_rawgeti(in.lua, 1, key);
    lua_rawseti(in.lua, -2, ++index);
  }
  return 1;
}

int decode_json(ScriptContext& /*context*/, Arguments& in) {
  push_json(in.lua, in.text("the JSON"));
  return 1;
}

// Replays compare results as text, so each escape keeps its released form.
int quote_as_json(ScriptContext& /*context*/, Arguments& in) {
  const std::string_view text = in.text("the text");
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  const auto is_plain = [&](unsigned char byte) {
    return byte < 0x80 && !is_control(byte) && byte != '"' && byte != '\\';
  };
  const auto* const plain_end = std::ranges::find_if_not(text, is_plain);
  std::string rest;
  utf8::replace_invalid(plain_end, text.end(), std::back_inserter(rest));
  std::string quoted = '"' + std::string(text.begin(), plain_end);
  for (const char letter : rest) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (is_control(letter)) {
      quoted += fmt::format("\\u{:04x}", int{letter});
    } else {
      quoted += letter;
    }
  }
  return in.results(std::string_view(quoted += '"'));
}

template <double (*Function)(double)>
int apply_exactly(ScriptContext& /*context*/, Arguments& in) {
  return in.results(Function(luaL_checknumber(in.lua, 1)));
}

int exact_atan(ScriptContext& /*context*/, Arguments& in) {
  return in.results(exact::atan2(luaL_checknumber(in.lua, 1), luaL_optnumber(in.lua, 2, 1)));
}

// A table's key, with its place in the order of `pairs`: numbers, strings, booleans and things.
struct OrderedKey {
  int rank = 0;
  long double number = 0;  // It holds every integer.
  std::string_view text;
  lua_Integer found_at = 0;

  friend bool operator<(const OrderedKey& a, const OrderedKey& b) {
    return std::tie(a.rank, a.number, a.text) < std::tie(b.rank, b.number, b.text);
  }
};

// For the key on top of the stack. Returns nullopt if it has no order.
std::optional<OrderedKey> order_of_key(lua_State* lua, int life_key) {
  const int type = lua_type(lua, -1);
  if (lua_isinteger(lua, -1) != 0)
    return OrderedKey{0, static_cast<long double>(lua_tointeger(lua, -1))};
  if (type == LUA_TNUMBER) return OrderedKey{0, lua_tonumber(lua, -1)};
  if (type == LUA_TSTRING) return OrderedKey{1, 0, {lua_tostring(lua, -1), lua_rawlen(lua, -1)}};
  if (type == LUA_TBOOLEAN) return OrderedKey{2, static_cast<long double>(lua_toboolean(lua, -1))};
  if (type != LUA_TTABLE) return std::nullopt;
  const int top = lua_gettop(lua);
  lua_pushvalue(lua, life_key);
  const bool is_thing =
      lua_rawget(lua, top) == LUA_TTABLE && lua_getfield(lua, -1, "id") == LUA_TNUMBER;
  const OrderedKey key{3, static_cast<long double>(lua_tointeger(lua, -1))};
  lua_settop(lua, top);
  return is_thing ? std::optional(key) : std::nullopt;
}

// Takes a table, and the key under which things keep their lives. Returns a list of the table's
// other keys, or nil and one that has no order.
int ordered_keys(ScriptContext& /*context*/, Arguments& in) {
  lua_State* lua = in.lua;
  constexpr int life_key = 2;
  constexpr int found = 3;
  std::vector<OrderedKey> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    if (lua_rawequal(lua, -1, life_key) != 0) continue;
    const std::optional<OrderedKey> key = order_of_key(lua, life_key);
    if (!key) {
      lua_pushnil(lua);
      lua_insert(lua, -2);
      return 2;
    }
    keys.push_back(*key);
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

constexpr auto all_library_natives = std::to_array<NamedNative>({
    {"ordered_keys", ordered_keys, false},
    {"random", draw_random},
    {"touch", [](ScriptContext& /*context*/, Arguments& /*in*/) { return 0; }},
    {"print", print_line, false},
    {"load", load_source, false},
    {"close_world", close_world, false},
    {"open_world", open_world, false},
    {"want", want_event, false},
    {"check_caught", check_caught, false},
    {"fail", [](ScriptContext& /*context*/, Arguments& in) { return Sandbox::on_error(in.lua); },
     false},
    {"check_size", check_size, false},
    {"rehearse", [](ScriptContext& /*context*/, Arguments& in) { return rehearse_search(in.lua); },
     false},
    {"in_order", list_in_order, false},
    {"decode", decode_json, false},
    {"quote", quote_as_json, false},
    {"sin", apply_exactly<exact::sin>, false},
    {"cos", apply_exactly<exact::cos>, false},
    {"exp", apply_exactly<exact::exp>, false},
    {"log", apply_exactly<exact::log>, false},
    {"atan", exact_atan, false},
});

}  // namespace

std::span<const NamedNative> library_natives() { return all_library_natives; }

}  // namespace volley::script
