// The pass over every bullet. It adds and removes none, so each moves exactly once a tick.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Fills `world.contacts`, earliest first, and `world.deferred_actions`.
void move_bullets_and_list_contacts(World& world);

}  // namespace volley::sim
