// The pass over every bullet: moves it, and finds by its grid cell whether it needs the narrow
// phase. It adds and removes no bullet, so each moves exactly once a tick.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Fills `world.scratch` with the contacts, earliest first, and with the deferred actions.
void move_bullets_and_list_contacts(World& world);

}  // namespace volley::sim
