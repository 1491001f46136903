// Tells a hunting bot what is around it in the world.
#pragma once

#include "protocol/hunting/strategy.hpp"
#include "server/sim/world.hpp"

namespace volley::host {

[[nodiscard]] Intent hunt(const sim::World& world, const sim::Player& player,
                          hunting::Strategy& strategy);

}  // namespace volley::host
