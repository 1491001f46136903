// Bounds the time of Lua's pattern matcher, which can take years over a short text and cannot be
// interrupted.
#pragma once

#include <lua.hpp>

namespace volley::script {

/// A native. Its arguments are a text, a pattern, whether every match is wanted, where to start,
/// and whether the search is plain. It tries a search that might be long in a Lua state that can be
/// thrown away, and fails the script unless that ends in time.
int rehearse_search(lua_State* lua);

}  // namespace volley::script
