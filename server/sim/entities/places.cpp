#include "server/sim/entities/places.hpp"

namespace volley::sim {
namespace {

constexpr int max_tries = 256;

Box choose_area(World& world, std::span<const Place> places, std::optional<Team> team) {
  const auto is_usable = [team](const Place& place) { return !place.team || place.team == team; };
  const auto usable = static_cast<std::int32_t>(std::ranges::count_if(places, is_usable));
  std::int32_t skipped = usable > 0 ? world.random.between(0, usable - 1) : 0;
  for (const Place& place : places) {
    if (is_usable(place) && skipped-- == 0) return place.area;
  }
  return world.game.arena.bounds();
}

}  // namespace

Vec choose_point(World& world, std::span<const Place> places, Fixed radius,
                 std::optional<Team> team) {
  const Arena& arena = world.game.arena;
  const auto between = [&](Fixed low, Fixed high, Fixed side) {
    const auto inside = [&](Fixed value) { return std::clamp(value, radius, side - radius).raw; };
    return Fixed{world.random.between(inside(low), inside(high - Fixed{1}))};
  };
  Vec point;
  for (int tries = 0; tries < max_tries; ++tries) {
    const Box area = choose_area(world, places, team);
    point = arena.snap({between(area.low.x, area.high.x, arena.size().x),
                        between(area.low.y, area.high.y, arena.size().y)});
    if (arena.is_open(arena.footprint(point, radius))) break;
  }
  return point;
}

}  // namespace volley::sim
