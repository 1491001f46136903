// Where in a game's files a script is, for its errors, its warnings and the profile.
#pragma once

#include <string>

struct lua_State;

namespace volley::script {

/// The registry's key for a one-item list with the script's function that was last called. It gives
/// a place to an error that has no stack frame, as after a tail call.
constexpr const char* entered_key = "entered";

/// A script chooses its words, and they go to logs and terminals. This cuts them short, and quotes
/// them if they have control characters.
[[nodiscard]] std::string printable(std::string_view text);

// A place is "FILE:LINE". Each of these is empty if there is none in the game's files.

/// Where the function at that index is defined.
[[nodiscard]] std::string place_of_function(lua_State* lua, int index);
/// The line that is running.
[[nodiscard]] std::string running_line(lua_State* lua);
/// Where the function that is running is defined.
[[nodiscard]] std::string running_function(lua_State* lua);

/// The message with its place, and a line for each of the game's calls in `thread`. `last_resort`
/// is the place if there is no other.
[[nodiscard]] std::string with_traceback(lua_State* lua, lua_State* thread,
                                         std::string_view message, const std::string& last_resort);
/// The words of the error at that index, which may be any value.
[[nodiscard]] std::string error_text(lua_State* lua, int index);

}  // namespace volley::script
