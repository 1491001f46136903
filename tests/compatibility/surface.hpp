// The names that users' programs rely on, as this build has them.
#pragma once

#include <set>
#include <string>

namespace volley::test {

/// One line for each flag, route, metric with its type, and Lua function.
[[nodiscard]] std::set<std::string> public_surface();

}  // namespace volley::test
