// Reads [bullets], [weapons] and [effects].
#pragma once

#include "server/content/scripts.hpp"
#include "server/content/values.hpp"

namespace volley::content {

void read_weapon_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game);

}  // namespace volley::content
