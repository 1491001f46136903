// Lua's pattern matcher can take years over a short text, and nothing can interrupt it.
#pragma once

#include <lua.hpp>

namespace volley::script {

/// Takes a text, a pattern, whether every match is wanted, where to start, and whether it is plain.
/// Returns only if that search ends in time, which it tries out in a state that can be thrown away.
int rehearse_search(lua_State* lua);

}  // namespace volley::script
