// Reads [enemies], [pickups], [entities], [player] and [players]. Each is a preset: a list of
// parts, and a few defaults.
#pragma once

#include "server/content/scripts.hpp"
#include "server/content/values.hpp"

namespace volley::content {

/// The arena and the weapons must have been read.
void read_entity_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game);

}  // namespace volley::content
