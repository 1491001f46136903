// The natives behind the warnings of misspelt names.

#include "server/content/problems.hpp"
#include "server/script/script_context.hpp"
#include "server/script/traceback.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_warnings = 100;

// Takes the words, and the function that they are about unless that is the running line.
int add_warning(ScriptContext& context, Arguments& in) {
  const std::string words = printable(in.text("the warning"));
  const std::string place = in.has_next() ? place_of_function(in.lua, 2) : running_line(in.lua);
  std::vector<std::string>& warnings = context.output.warnings;
  std::string warning = place + ": warning: " + words;
  if (!place.empty() && warnings.size() < max_warnings &&
      std::ranges::count(warnings, warning) == 0)
    warnings.push_back(std::move(warning));
  return 0;
}

// Takes a name and a list of names. Returns nil if none is near.
int find_nearest_name(ScriptContext& /*context*/, Arguments& in) {
  std::vector<std::string> names;
  while (lua_rawgeti(in.lua, 2, std::ssize(names) + 1) == LUA_TSTRING) {
    names.emplace_back(lua_tostring(in.lua, -1));
    lua_pop(in.lua, 1);
  }
  const std::string nearest = content::nearest_name(in.text("the name"), names);
  return nearest.empty() ? 0 : in.results(nearest);
}

int count_in_files(ScriptContext& context, Arguments& in) {
  const std::string_view wanted = in.text("the text");
  std::int64_t count = 0;
  for (const auto& [file, text] : context.game.scripts->sources) {
    for (auto at = text.find(wanted); at != std::string::npos; at = text.find(wanted, at + 1))
      ++count;
  }
  return in.results(count);
}

constexpr auto all_warning_natives = std::to_array<NamedNative>({
    {"warn", add_warning, false},
    {"nearest_name", find_nearest_name, false},
    {"count_in_files", count_in_files, false},
});

}  // namespace

std::span<const NamedNative> warning_natives() { return all_warning_natives; }

}  // namespace volley::script
