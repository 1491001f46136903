// The natives behind `game`, and those that the runtime's own library needs.

#include <cmath>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/script/bounded_patterns.hpp"
#include "server/script/exact_math.hpp"
#include "server/script/json.hpp"
#include "server/script/stage.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_messages_per_tick = 1024;
// A client that joins is sent them all at once.
constexpr std::size_t max_bytes_of_values = 128 << 10;
constexpr std::size_t max_printed_bytes = 1000;
constexpr double max_pause_seconds = 3600;

std::string next_json(Arguments& in) {
  const std::string_view json = in.text("the value");
  if (json.size() > max_json_bytes)
    in.refuse(fmt::format("the value takes {} bytes as JSON, and {} is the most", json.size(),
                          max_json_bytes));
  return std::string(json);
}

Notices::Message next_message(const Stage& stage, Arguments& in) {
  const std::string_view name = in.text("the name");
  if (name.empty() || !link::is_label(name))
    in.refuse(fmt::format("the name must be 1 to {} bytes of text without control characters",
                          link::max_label_bytes));
  if (stage.notices.messages.size() == max_messages_per_tick)
    in.refuse(fmt::format("more than {} messages and values in one tick", max_messages_per_tick));
  return {.name = std::string(name), .value = next_json(in)};
}

int send_message(Stage& stage, Arguments& in) {
  Notices::Message message = next_message(stage, in);
  if (in.has_next()) message.to = std::get<sim::EntityRef>(stage.thing(in)).seat();
  stage.notices.messages.push_back(std::move(message));
  return 0;
}

int publish_value(Stage& stage, Arguments& in) {
  Notices::Message message = next_message(stage, in);
  auto& values = stage.notices.values;
  const auto known = values.find(message.name);
  if (message.value == (known != values.end() ? known->second : "null")) return 0;
  if (known == values.end() && values.size() == max_values)
    in.refuse(fmt::format("a room may have {} values; publish nil to remove one", max_values));
  std::size_t bytes = message.value.size();
  for (const auto& [name, value] : values) bytes += name == message.name ? 0 : value.size();
  if (message.value != "null" && bytes > max_bytes_of_values)
    in.refuse(
        fmt::format("a room's values may take {} bytes as JSON together", max_bytes_of_values));
  values[message.name] = message.value;
  if (message.value == "null") values.erase(message.name);
  message.is_value = true;
  stage.notices.messages.push_back(std::move(message));
  return 0;
}

int finish_match(Stage& stage, Arguments& in) {
  std::string result = next_json(in);
  if (!stage.notices.result) stage.notices.result = std::move(result);
  return 0;
}

int set_paused(Stage& stage, Arguments& in) {
  const bool pauses = in.flag();
  const double seconds = in.has_next() ? in.number("seconds", 0.001, max_pause_seconds) : 0;
  stage.world->is_paused = pauses;
  stage.pause_steps_left = static_cast<std::int32_t>(std::ceil(seconds * stage.game.tick_rate));
  return 0;
}

int is_paused(Stage& stage, Arguments& in) { return in.results(stage.world->is_paused); }

int choose_level(Stage& stage, Arguments& in) {
  std::vector<const sim::Game*> levels{&stage.game};
  if (stage.game.later_levels) {
    for (const sim::Game& level : *stage.game.later_levels) levels.push_back(&level);
  }
  stage.next_level = levels[in.choice("level", levels, &sim::Game::level)];
  return 0;
}

int draw_random(Stage& stage, Arguments& in) { return in.results(stage.world->random.next()); }

int print_line(Stage& stage, Arguments& in) {
  if (stage.prints_left == 0) return 0;
  stage.notices.printed.emplace_back(in.text("the line").substr(0, max_printed_bytes));
  if (--stage.prints_left == 0)
    stage.notices.printed.emplace_back("(more than this is left out, for a few seconds)");
  return 0;
}

// Compiles one of the game's files, for the environment that comes second. Nil if there is none.
int load_source(Stage& stage, Arguments& in) {
  const std::string name(in.text("the file"));
  const auto source = stage.game.scripts->sources.find(name);
  if (source == stage.game.scripts->sources.end()) return 0;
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
int close_world(Stage& stage, Arguments& in) {
  stage.is_world_closed = true;
  return in.results(Sandbox::of(in.lua).swap_allowance(std::nullopt));
}

int open_world(Stage& stage, Arguments& in) {
  stage.is_world_closed = false;
  Sandbox::of(in.lua).swap_allowance(in.integer());
  return 0;
}

int want_hits(Stage& stage, Arguments& /*in*/) {
  stage.wants_hits = true;
  return 0;
}

// For what a pcall has caught: the limits are not the script's to overrule.
int check_caught(Stage& /*stage*/, Arguments& in) {
  Sandbox& sandbox = Sandbox::of(in.lua);
  sandbox.check();
  if (in.flag()) sandbox.fail(sandbox.out_of_memory());
  return 0;
}

int charge_work(Stage& /*stage*/, Arguments& in) {
  Sandbox& sandbox = Sandbox::of(in.lua);
  const double instructions = lua_tonumber(in.lua, 1);
  if (lua_tonumber(in.lua, 2) > static_cast<double>(sandbox.memory_limit()))
    sandbox.fail(sandbox.out_of_memory());
  if (instructions > 0) sandbox.charge(static_cast<std::int64_t>(std::min(instructions, 1e15)));
  return 0;
}

int decode_json(Stage& /*stage*/, Arguments& in) {
  push_json(in.lua, in.text("the JSON"));
  return 1;
}

template <double (*Function)(double)>
int apply_exactly(Stage& /*stage*/, Arguments& in) {
  return in.results(Function(luaL_checknumber(in.lua, 1)));
}

int exact_atan(Stage& /*stage*/, Arguments& in) {
  return in.results(exact::atan2(luaL_checknumber(in.lua, 1), luaL_optnumber(in.lua, 2, 1)));
}

constexpr auto all_room_natives = std::to_array<NamedNative>({
    {"send", send_message},
    {"publish", publish_value},
    {"finish", finish_match},
    {"set_paused", set_paused},
    {"is_paused", is_paused},
    {"choose_level", choose_level},
    {"random", draw_random},
    {"touch", [](Stage& /*stage*/, Arguments& /*in*/) { return 0; }},
    {"print", print_line, false},
    {"load", load_source, false},
    {"close_world", close_world, false},
    {"open_world", open_world, false},
    {"want_hits", want_hits, false},
    {"check_caught", check_caught, false},
    {"fail", [](Stage& /*stage*/, Arguments& in) { return Sandbox::on_error(in.lua); }, false},
    {"charge", charge_work, false},
    {"rehearse", [](Stage& /*stage*/, Arguments& in) { return rehearse_search(in.lua); }, false},
    {"decode", decode_json, false},
    {"sin", apply_exactly<exact::sin>, false},
    {"cos", apply_exactly<exact::cos>, false},
    {"exp", apply_exactly<exact::exp>, false},
    {"log", apply_exactly<exact::log>, false},
    {"atan", exact_atan, false},
});

}  // namespace

std::span<const NamedNative> room_natives() { return all_room_natives; }

}  // namespace volley::script
