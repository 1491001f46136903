// Refuses snapshots that name a seat, kind or place that the game lacks, since clients index by
// them.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "protocol/motion/allegiance.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/wire/codec.hpp"

namespace volley::wire {

bool Codec::is_possible(const Attribution& by) const {
  return by.seat.value_or(0) < game_.seats && by.bullet.value_or(0) < game_.bullets.size() &&
         (!by.kind || *by.kind < game_.entity_kinds.size());
}

bool Codec::is_possible(const Own& own) const {
  const Vec size = game_.arena.size();
  return own.player_class < game_.classes && own.radius >= Fixed{} &&
         own.radius <= std::min({max_radius, size.x / 2, size.y / 2});
}

bool Codec::is_possible(const Snapshot& snapshot) const {
  const Box bounds = game_.arena.bounds();
  const auto has_seat = [this](const auto& record) { return record.seat < game_.seats; };
  const auto has_kind = [this](const auto& record) { return record.kind < game_.bullets.size(); };
  const auto can_launch = [&](const auto& bullet, Vec origin) {
    const auto team = static_cast<std::size_t>(bullet.seat - Allegiance::of_team(0).team);
    const bool is_unowned =
        bullet.seat == no_seat || bullet.seat == neutral_side || team < game_.teams;
    return (has_seat(bullet) || is_unowned) && has_kind(bullet) && bounds.holds(origin);
  };
  const auto can_revise = [&](const Revision& revision) {
    return can_launch(revision, revision.course.origin) &&
           revision.course.clock < game_.bullets[revision.kind].lifetime_ticks;
  };
  const auto can_hit = [this](const HitReport& hit) {
    return is_possible(hit.by) && (!hit.is_on_player || std::cmp_less(hit.target, game_.seats));
  };
  using std::ranges::all_of;
  return (!snapshot.own || is_possible(*snapshot.own)) && all_of(snapshot.hits, can_hit) &&
         all_of(snapshot.poses, has_seat) && all_of(snapshot.vitals, has_seat) &&
         all_of(snapshot.launches,
                [&](const Launch& one) { return can_launch(one, one.origin); }) &&
         all_of(snapshot.revisions, can_revise) && all_of(snapshot.flashes, has_kind) &&
         all_of(snapshot.entities, [&](const EntityState& entity) {
           return entity.kind < game_.entity_kinds.size() && bounds.holds(entity.origin);
         });
}

}  // namespace volley::wire
