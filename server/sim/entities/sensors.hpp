// Tells the rules who has entered and left the sensors' areas.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Beyond this many at once, a target in a sensor's area is not noticed.
constexpr std::size_t max_sensor_visits = 65'536;

/// Compares `world.scratch.visits`, which the sensors have just listed, with the last tick's.
void report_visits(World& world, Rules& rules);

}  // namespace volley::sim
