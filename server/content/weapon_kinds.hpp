// Reads [bullets], [weapons] and [effects].
#pragma once

#include "server/content/scripts.hpp"
#include "server/content/values.hpp"

namespace volley::content {

void read_weapon_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game);

/// The keys that effects and pickups share.
[[nodiscard]] sim::Modifiers read_modifiers(Values& values);

}  // namespace volley::content
