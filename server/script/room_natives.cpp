// The natives behind `game`.

#include <cmath>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/script/json.hpp"
#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_message_mebibytes_per_tick = 16;
// A client that joins is sent them all at once.
constexpr std::size_t max_bytes_of_values = 256 << 10;
constexpr double max_pause_seconds = 3600;

std::string next_json(Arguments& in) {
  const std::string_view json = in.text("the value");
  if (json.size() > max_json_bytes)
    in.refuse(fmt::format("the value takes {} bytes as JSON, and {} is the most", json.size(),
                          max_json_bytes));
  return std::string(json);
}

RulesOutput::Message next_message(ScriptContext& context, Arguments& in) {
  const std::string_view name = in.text("the name");
  if (name.empty() || !link::is_label(name))
    in.refuse(fmt::format("the name must be 1 to {} bytes of text without control characters",
                          link::max_label_bytes));
  RulesOutput::Message message{.name = std::string(name), .value = next_json(in)};
  context.message_bytes += message.bytes();
  if (context.message_bytes > max_message_mebibytes_per_tick << 20)
    in.refuse(fmt::format("more than {} MiB of messages and values in one tick",
                          max_message_mebibytes_per_tick));
  return message;
}

int send_message(ScriptContext& context, Arguments& in) {
  RulesOutput::Message message = next_message(context, in);
  if (in.has_next()) message.to = std::get<sim::EntityRef>(context.thing(in)).seat;
  context.output.messages.push_back(std::move(message));
  return 0;
}

int publish_value(ScriptContext& context, Arguments& in) {
  RulesOutput::Message message = next_message(context, in);
  auto& values = context.output.values;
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
  context.output.messages.push_back(std::move(message));
  return 0;
}

int finish_match(ScriptContext& context, Arguments& in) {
  std::string result = next_json(in);
  if (!context.output.result) context.output.result = std::move(result);
  return 0;
}

int set_paused(ScriptContext& context, Arguments& in) {
  const bool pauses = in.flag();
  const double seconds = in.has_next() ? in.number("seconds", 0.001, max_pause_seconds) : 0;
  context.world->is_paused = pauses;
  context.pause_steps_left = static_cast<std::int32_t>(std::ceil(seconds * context.game.tick_rate));
  return 0;
}

int is_paused(ScriptContext& context, Arguments& in) {
  return in.results(context.world->is_paused);
}

int choose_level(ScriptContext& context, Arguments& in) {
  std::vector<const sim::Game*> levels{&context.game};
  for (const sim::Game& level : context.game.later_levels) levels.push_back(&level);
  context.next_level = levels[in.choice("level", levels, &content::Game::level)];
  return 0;
}

int game_time(ScriptContext& context, Arguments& in) {
  return in.results(static_cast<double>(context.ticks_played) / context.game.tick_rate);
}

int start_timer(ScriptContext& context, Arguments& in) {
  return in.results(context.timers.start(context.ticks_played, in.number("ticks", 1, HUGE_VAL)));
}

int cancel_timer(ScriptContext& context, Arguments& in) {
  context.timers.cancel(static_cast<TimerQueue::Number>(in.integer()));
  return 0;
}

// The argument says whether the last timer goes on.
int next_timer(ScriptContext& context, Arguments& in) {
  if (in.flag()) context.timers.repeat_taken();
  return in.results(context.timers.take_due(context.ticks_played));
}

constexpr auto all_room_natives = std::to_array<NamedNative>({
    {"time", game_time},
    {"start_timer", start_timer},
    {"cancel_timer", cancel_timer},
    {"next_timer", next_timer},
    {"send", send_message},
    {"publish", publish_value},
    {"finish", finish_match},
    {"set_paused", set_paused},
    {"is_paused", is_paused},
    {"choose_level", choose_level},
});

}  // namespace

std::span<const NamedNative> room_natives() { return all_room_natives; }

}  // namespace volley::script
