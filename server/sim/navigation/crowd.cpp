#include "server/sim/navigation/crowd.hpp"

namespace volley::sim {
namespace {

constexpr int max_overlapped = 8;
constexpr int jammed_overlaps = 6;  // As many as touch a disc in the densest packing.

// Half of their overlap, since the other makes way too.
Vec push_from(const Target& other, Entity walker) {
  const Vec apart = walker.position() - other.position;
  const Fixed overlap = walker.kind().radius + other.radius - length_of(apart);
  const Angle away = apart == Vec{}
                         ? Angle::wrapped(static_cast<std::int64_t>(mix(walker.id().value)))
                         : direction_of(apart);
  return polar(overlap / 2, away);
}

}  // namespace

Spacing push_apart(World& world, Entity walker, Vec approach, std::int32_t ticks) {
  Vec push;
  int overlapped = 0;
  world.targets.for_each_neighbour(walker, {}, [&](const Target& other) {
    push = limited(push + push_from(other, walker), max_speed);
    return ++overlapped < max_overlapped;
  });
  return {limited(approach + push / ticks, walker.kind().speed), overlapped == max_overlapped};
}

Spacing queue_up(World& world, Entity walker, Vec approach, Fixed distance, std::int32_t ticks) {
  const Fixed radius = walker.kind().radius;
  const Vec position = walker.position();
  const std::int64_t speed = length_of(approach).raw;
  const Fixed wanted{
      static_cast<std::int32_t>(std::min<std::int64_t>(speed * ticks, (radius * 4).raw))};
  const Vec way = speed > 0 ? scaled(approach, wanted.raw, speed) : Vec{};
  const auto along = [&](Vec vec) {
    return Fixed{static_cast<std::int32_t>(dot(vec, approach) / speed)};
  };

  Fixed free = wanted;
  Vec push;
  int overlapped = 0;
  world.targets.for_each_neighbour(walker, way, [&](const Target& other) {
    const Vec offset = other.position - position;
    const Fixed both = radius + other.radius;
    if (is_within(offset, both)) {
      push = limited(push + push_from(other, walker), max_speed);
      ++overlapped;
    }
    const Fixed ahead = dot(offset, approach) > 0 ? along(offset) : distance;
    const bool is_in_lane =
        ahead < distance && dot(offset, offset) - squared(ahead) < squared(both * 3 / 4);
    if (is_in_lane && world.game.entities[other.entity.kind].chases) {
      const Fixed moving_on = std::clamp(along(other.step), Fixed{}, wanted) * ticks;
      free = std::min(free, ahead - both * 7 / 8 + moving_on);
    }
    return overlapped < max_overlapped;
  });
  if (overlapped == max_overlapped) free = {};
  if (free < wanted)
    approach = scaled(approach, std::max(free.raw, 0), std::max<std::int64_t>(speed * ticks, 1));
  return {limited(approach + push / ticks, walker.kind().speed), overlapped >= jammed_overlaps};
}

}  // namespace volley::sim
