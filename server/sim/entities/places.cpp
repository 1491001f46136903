#include "server/sim/entities/places.hpp"

#include "protocol/motion/open_place.hpp"

namespace volley::sim {
namespace {

constexpr int max_tries = 256;
constexpr int max_tries_for_free_point = 8;  // In each place.

bool is_usable(const Place& place, std::optional<Team> team) {
  return !place.team || place.team == team;
}

Box choose_area(World& world, std::span<const Place> places, std::optional<Team> team) {
  const auto usable = static_cast<std::int32_t>(
      std::ranges::count_if(places, [team](const Place& place) { return is_usable(place, team); }));
  std::int32_t skipped = usable > 0 ? world.random.between(0, usable - 1) : 0;
  for (const Place& place : places) {
    if (is_usable(place, team) && skipped-- == 0) return place.area;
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
    if (world.obstacles.has_room(arena.footprint(point, radius))) return point;
  }
  return nearest_open_place(world.obstacles, point, radius).value_or(point);
}

Vec choose_player_point(World& world, Team team, Fixed radius) {
  const std::span<const Place> places = world.game.player_places;
  const auto is_free = [&](Vec point) {
    bool has_player = false;
    for (const auto& pool : world.classes()) {
      pool->for_each([&](Entity player) {
        has_player |= player.alive() &&
                      is_within(player.position() - point, radius + world.build_of(player).radius);
      });
    }
    return !has_player;
  };
  const Vec first = choose_point(world, places, radius, team);
  if (places.empty() || is_free(first)) return first;
  const std::uint64_t start = world.random.next() % places.size();
  for (std::size_t tried = 0; tried < places.size(); ++tried) {
    const Place& place = places[(start + tried) % places.size()];
    for (int tries = 0; tries < max_tries_for_free_point && is_usable(place, team); ++tries) {
      if (const Vec point = choose_point(world, {&place, 1}, radius, team); is_free(point))
        return point;
    }
  }
  return first;
}

std::optional<Vec> open_place_for(const World& world, Fixed radius, Vec point) {
  const Arena& arena = world.game.arena;
  return nearest_open_place(world.obstacles, arena.snap(arena.confined(point, radius)), radius);
}

std::optional<Vec> open_place_for(const World& world, const EntityKind& kind, Vec point) {
  if (kind.is_stopped_by_walls) return open_place_for(world, kind.radius, point);
  return kind.is_picked_up ? open_place_for(world, Fixed{}, point) : world.game.arena.snap(point);
}

}  // namespace volley::sim
