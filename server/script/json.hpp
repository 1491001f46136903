// JSON from clients and backends, as Lua values.
#pragma once

#include <string_view>

struct lua_State;

namespace volley::script {

/// Whether a script can be given the text: it is JSON, and not nested too deeply.
[[nodiscard]] bool is_json(std::string_view text);

/// Pushes the text as a Lua value: nil for null, and for what is not JSON.
void push_json(lua_State* lua, std::string_view text);

}  // namespace volley::script
