// Reads [player], [enemies] and [pickups].
#pragma once

#include "server/content/scripts.hpp"
#include "server/content/values.hpp"

namespace volley::content {

/// After the arena and the arsenal.
void read_entity_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game);

}  // namespace volley::content
