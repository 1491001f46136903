#include "server/script/traceback.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include "protocol/link/ticket.hpp"

namespace volley::script {
namespace {

constexpr int max_frames_searched = 200;
constexpr int max_frames_shown = 12;
constexpr std::size_t max_message_bytes = 500;

std::string place_in(const lua_Debug& frame, int line) {
  return fmt::format("{}:{}", printable(frame.source + 1), std::max(line, 1));
}

// Finds the next frame from `level` on that is in one of the game's files.
bool find_frame(lua_State* thread, int& level, lua_Debug& frame) {
  while (level < max_frames_searched && lua_getstack(thread, level, &frame) != 0) {
    ++level;
    lua_getinfo(thread, "Sl", &frame);
    if (frame.source[0] == '@') return true;
  }
  return false;
}

std::string last_entered(lua_State* lua) {
  const int top = lua_gettop(lua);
  if (lua_getfield(lua, LUA_REGISTRYINDEX, entered_key) == LUA_TTABLE) lua_rawgeti(lua, -1, 1);
  std::string place = place_of_function(lua, -1);
  lua_settop(lua, top);
  return place;
}

std::string running_place(lua_State* lua, int lua_Debug::* line) {
  int level = 0;
  lua_Debug frame;
  return find_frame(lua, level, frame) ? place_in(frame, frame.*line) : last_entered(lua);
}

bool starts_with_place(std::string_view message) {
  const std::string_view file = message.substr(0, message.find(':'));
  const std::string_view rest = message.substr(std::min(file.size() + 1, message.size()));
  return (file.ends_with(".lua") || file.ends_with(".toml")) && !rest.empty() && rest[0] >= '0' &&
         rest[0] <= '9';
}

}  // namespace

std::string printable(std::string_view text) {
  text = text.substr(0, max_message_bytes);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view part = link::shortened_name(rest);
    if (part.empty() || !link::is_label(part)) return fmt::format("{:?}", text);
    rest.remove_prefix(part.size());
  }
  return std::string(text);
}

std::string place_of_function(lua_State* lua, int index) {
  if (!lua_isfunction(lua, index)) return {};
  lua_Debug function;
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &function);
  return function.source[0] == '@' ? place_in(function, function.linedefined) : "";
}

std::string running_line(lua_State* lua) { return running_place(lua, &lua_Debug::currentline); }
std::string running_function(lua_State* lua) { return running_place(lua, &lua_Debug::linedefined); }

// The runtime's own frames and places are left out, since they would only distract.
std::string with_traceback(lua_State* lua, lua_State* thread, std::string_view message,
                           const std::string& last_resort) {
  if (const std::size_t end = message.find(": ");
      message.starts_with("runtime/") && end != std::string::npos && !starts_with_place(message))
    message.remove_prefix(end + 2);
  std::string place;
  std::string frames;
  lua_Debug frame;
  for (int level = 0, shown = 0; shown < max_frames_shown && find_frame(thread, level, frame);
       ++shown) {
    const std::string line = place_in(frame, frame.currentline);
    if (shown == 0) place = line;
    frames += "\n  at " + line;
    if (frame.linedefined > 0)
      frames += fmt::format(", in the function from line {}", frame.linedefined);
  }
  if (place.empty()) place = last_entered(lua);
  if (place.empty()) place = last_resort;
  return (starts_with_place(message) ? "" : place + ": ") + printable(message) + frames;
}

std::string error_text(lua_State* lua, int index) {
  if (lua_isstring(lua, index) != 0) return lua_tostring(lua, index);
  std::string text = fmt::format("an error that is a {}", luaL_typename(lua, index));
  if (!lua_istable(lua, index)) return text;
  lua_pushliteral(lua, "message");
  if (lua_rawget(lua, index) == LUA_TSTRING) text = lua_tostring(lua, -1);
  lua_pop(lua, 1);
  return text;
}

}  // namespace volley::script
