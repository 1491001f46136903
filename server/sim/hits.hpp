// Turns a tick's contacts into damage, kills and dead bullets.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// A bullet hits the first player it touched who is still alive by then.
void apply_hits(World& world);

}  // namespace volley::sim
