// The natives behind `test`.

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/script/script_context.hpp"
#include "server/script/traceback.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_tests_in_file = 1000;

// Takes the name, the settings as JSON or nil, and the seed.
int declare_test(ScriptContext& context, Arguments& in) {
  std::vector<TestCase>& tests = context.output.tests;
  TestCase test{.name = printable(in.text("the name")), .place = running_line(in.lua)};
  if (in.has_next()) test.settings = in.text("the settings");
  test.seed = in.count("the seed", 0, INT32_MAX);
  if (tests.size() == max_tests_in_file)
    in.refuse(fmt::format("a file may have {} tests; split it", max_tests_in_file));
  tests.push_back(std::move(test));
  return 0;
}

// Takes an index among this step's messages and values. Returns the name, which is nil for a value,
// the JSON and the seat, or nothing past the last.
int sent_message(ScriptContext& context, Arguments& in) {
  const auto index = static_cast<std::size_t>(in.integer());
  if (index >= context.output.messages.size()) return 0;
  const auto& [is_value, to, name, value] = context.output.messages[index];
  return in.results(is_value ? nullptr : &name, value, to);
}

int published_value(ScriptContext& context, Arguments& in) {
  const auto found = context.output.values.find(std::string(in.text("the name")));
  return found != context.output.values.end() ? in.results(found->second) : 0;
}

int match_result(ScriptContext& context, Arguments& in) {
  return in.results(context.output.result);
}

int send_as_player(ScriptContext& context, Arguments& in) {
  sim::SeatMessage message{.seat = context.player(in).seat};
  message.name = in.text("the name");
  message.value = in.text("the value");
  if (!link::is_label(message.name) || message.value.size() > max_json_bytes)
    in.refuse(
        fmt::format("no client could send this: a name has up to {} bytes, and a value {} as JSON",
                    link::max_label_bytes, max_json_bytes));
  context.output.requests.messages.push_back(std::move(message));
  return 0;
}

int reconnect_player(ScriptContext& context, Arguments& in) {
  context.output.requests.reconnections.set(context.player(in).seat);
  return 0;
}

int close_room(ScriptContext& context, Arguments& /*in*/) {
  context.output.requests.closes = true;
  return 0;
}

constexpr auto all_test_natives = std::to_array<NamedNative>({
    {"declare_test", declare_test, false},
    {"sent_message", sent_message},
    {"published", published_value},
    {"result", match_result},
    {"send_as", send_as_player},
    {"reconnect", reconnect_player},
    {"close_room", close_room},
});

}  // namespace

std::span<const NamedNative> test_natives() { return all_test_natives; }

}  // namespace volley::script
