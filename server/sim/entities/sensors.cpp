#include "server/sim/entities/sensors.hpp"

namespace volley::sim {

void report_visits(World& world, Rules& rules) {
  std::vector<SensorVisit>& earlier = world.scratch.visits;
  if (earlier.empty() && world.visits.empty()) return;
  world.visits.swap(earlier);
  std::ranges::sort(world.visits, std::less());
  for (const SensorVisit& visit : earlier) {
    if (!std::ranges::binary_search(world.visits, visit, std::less()) && world.find(visit.sensor))
      rules.on_visit(world, visit, false);
  }
  for (const SensorVisit& visit : world.visits) {
    if (!std::ranges::binary_search(earlier, visit, std::less()) && world.find(visit.sensor) &&
        world.find_in_play(visit.visitor))
      rules.on_visit(world, visit, true);
  }
  earlier.clear();
}

}  // namespace volley::sim
