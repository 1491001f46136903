// The natives that the runtime's own library needs: loading, printing, the limits and the maths.

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <utf8.h>

#include "server/script/bounded_patterns.hpp"
#include "server/script/exact_math.hpp"
#include "server/script/json.hpp"
#include "server/script/script_context.hpp"
#include "server/script/traceback.hpp"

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

int has_source(ScriptContext& context, Arguments& in) {
  return in.results(context.game.scripts->sources.contains(std::string(in.text("the file"))));
}

// Compiles one of the game's files, for the environment that comes second.
int load_source(ScriptContext& context, Arguments& in) {
  const std::string name(in.text("the file"));
  const auto source = context.game.scripts->sources.find(name);
  if (source == context.game.scripts->sources.end())
    in.refuse("there is no " + name + " in the game's folder");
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
  Sandbox::of(in.lua).set_numbering(false);
  return in.results(Sandbox::of(in.lua).swap_allowance(std::nullopt));
}

int open_world(ScriptContext& context, Arguments& in) {
  context.is_world_closed = false;
  Sandbox::of(in.lua).set_numbering(true);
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

int want_sweeps(ScriptContext& context, Arguments& /*in*/) {
  context.has_weak_tables = true;
  return 0;
}

// For what a pcall has caught: the limits are not the script's to overrule.
int check_caught(ScriptContext& /*context*/, Arguments& in) {
  Sandbox& sandbox = Sandbox::of(in.lua);
  sandbox.check();
  sandbox.set_next_failure(std::nullopt);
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

// Takes a coroutine, a function and its arguments. The function cannot yield across this call.
int call_for(ScriptContext& /*context*/, Arguments& in) {
  Sandbox::of(in.lua).call_for(lua_tothread(in.lua, 1), lua_gettop(in.lua) - 2);
  return lua_gettop(in.lua) - 1;
}

int traceback_of(ScriptContext& /*context*/, Arguments& in) {
  return in.results(
      Sandbox::of(in.lua).traceback_of(lua_tothread(in.lua, 1), error_text(in.lua, 2)));
}

// Takes an error, and the failure that it is to be if nothing catches it.
int raise_with_traceback(ScriptContext& /*context*/, Arguments& in) {
  Sandbox::of(in.lua).set_next_failure(lua_tostring(in.lua, 2));
  lua_settop(in.lua, 1);
  return lua_error(in.lua);
}

constexpr auto all_library_natives = std::to_array<NamedNative>({
    {"call_for", call_for, false},
    {"traceback_of", traceback_of, false},
    {"raise", raise_with_traceback, false},
    {"has_file", has_source, false},
    {"want_sweeps", want_sweeps, false},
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
