#include "server/sim/collision/narrow_phase.hpp"

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/collision/sweep.hpp"

namespace volley::sim {
namespace {

// More than one, since other bullets may kill the first targets in the same tick.
constexpr std::size_t max_contacts = 8;
constexpr std::size_t max_contacts_if_it_flies_on = 256;

// One tick's move, as if no wall cut it short.
struct Move {
  Vec from;
  Vec step;
};

BulletRef ref_of(const Candidate& candidate) {
  return {candidate.pool, candidate.row.handle(), candidate.row.row()};
}

std::int32_t rewind_of(const Candidate& candidate) {
  return candidate.row.at<column::Life>().source.rewind_ticks;
}

// Holds what the bullets of one phase have in common.
class NarrowPhase {
 public:
  NarrowPhase(World& world, const BulletLife& any)
      : world_(world),
        arena_(world.game.arena),
        trajectory_(world.trajectory(any.launch.kind)),
        motion_(world.game.bullets[any.launch.kind].ballistics.phases[any.phase()]),
        phase_(world.game.bullets[any.launch.kind].phases[any.phase()]) {}

  void at(const Candidate& candidate) {
    const Vec step = velocity_of(candidate.row);
    const Move move{position_of(candidate.row) - step, step};
    if (candidate.row.at<column::Due>() != world_.tick) {
      if (is_blocked(candidate, move)) {
        finish(candidate, move, std::nullopt);
      } else if (phase_.solid) {
        list_contacts(candidate, move, whole_tick);
      }
    } else if (BehaviourState* state = candidate.row.at<column::Life>().state; state == nullptr) {
      finish_plain(candidate, move);
    } else if (is_closed_form(motion_.movement) || state->leg.course.is_at_rest) {
      follow_formula(candidate, *state, move.from);
    } else if (motion_.movement == Movement::steered) {
      steer(candidate, *state, move.from);
    } else {
      follow_owner(candidate, *state);
    }
  }

 private:
  void follow_formula(const Candidate& candidate, const BehaviourState& state, Vec from) {
    const Stretch ahead = state.leg.turns()
                              ? trajectory_.stretch_at(state.leg, world_.tick)
                              : Stretch{trajectory_.position_at(state.leg, world_.tick),
                                        velocity_of(candidate.row), 1};
    const Vec to = ahead.from;
    set_position(candidate.row, to);
    set_velocity(candidate.row, ahead.step);
    if (world_.tick == state.leg.end) {
      finish(candidate, {from, to - from}, trajectory_.stop_of(state.leg, from, to));
    } else if (is_blocked(candidate, {from, to - from})) {
      finish(candidate, {from, to - from}, std::nullopt);
    } else {
      sweep(candidate, {from, to - from});
      carry_on(candidate, state, is_due_every_tick(motion_, phase_) ? 1 : ahead.ticks);
    }
  }

  void steer(const Candidate& candidate, BehaviourState& state, Vec from) {
    SteeringContext context{.position = from,
                            .speed = state.leg.course.speed_span == SpeedSpan::onward
                                         ? state.leg.course.speed
                                         : motion_.speed,
                            .phase_age = state.leg.clock_at(world_.tick) - motion_.from_age,
                            .allegiance = candidate.allegiance,
                            .source = candidate.row.at<column::Life>().source,
                            .state = state};
    const Move move{from, phase_.steering->steer(world_, context)};
    const Vec to = from + move.step;
    set_position(candidate.row, to);
    set_velocity(candidate.row, move.step);
    if (const auto stop = arena_.cast(from, to);
        stop || context.is_spent || world_.tick == state.leg.end || is_blocked(candidate, move)) {
      finish(candidate, move, stop, context.is_spent);
      return;
    }
    world_.events.steered.push_back({ref_of(candidate), to, state.leg.course.tick, state.angle});
    sweep(candidate, move);
    carry_on(candidate, state);
  }

  void follow_owner(const Candidate& candidate, BehaviourState& state) {
    const EntityRef& owners = candidate.row.at<column::Life>().source.owner;
    world_.scratch.attached.push_back({ref_of(candidate), owners});
    const Entity owner = world_.find_in_play(owners);
    if (!owner) return;

    const Vec centre = owner.position();
    Sector sector{.outer = motion_.extent};
    if (motion_.movement == Movement::cone) {
      state.angle = angle_of(facing_of(owner.aim()));
      sector.first = state.angle - Angle::wrapped(motion_.arc.raw / 2);
      sector.arc = motion_.arc;
      set_position(candidate.row, centre);
    } else {
      // From the formula and not from memory, so the sweep is always one tick's turn.
      const Angle before = trajectory_.angle_at(state.leg, world_.tick - 1);
      state.angle = trajectory_.angle_at(state.leg, world_.tick);
      const bool is_forward = motion_.turn.raw >= 0;
      sector.inner = motion_.extent - motion_.blade;
      sector.first = is_forward ? before : state.angle;
      sector.arc = is_forward ? state.angle - before : before - state.angle;
      set_position(candidate.row, centre + polar(motion_.extent, state.angle));
    }
    if (phase_.solid) list_contacts(candidate, sector, centre);
    carry_on(candidate, state);
  }

  // After a move that neither a wall nor its steering has made the last of its leg. Adding its
  // velocity is enough for the `ticks` that follow, but for the last of them.
  void carry_on(const Candidate& candidate, const BehaviourState& state, std::int32_t ticks = 1) {
    const std::uint32_t alerted = watch(candidate);
    if (alerted != 0 || world_.tick == state.next_act || world_.tick == state.leg.end) {
      world_.scratch.deferred_actions.push_back({.bullet = ref_of(candidate),
                                                 .phase_id = candidate.phase_id,
                                                 .alerted = alerted,
                                                 .phase_age = phase_age_of(candidate)});
    } else {
      candidate.row.at<column::Due>() =
          world_.tick + std::clamp(state.next_act - world_.tick, 1, ticks);
    }
  }

  void finish_plain(const Candidate& candidate, Move move) {
    // Where exactly it ends matters only to scripts, and to targets that it may hit.
    if (world_.observer == nullptr &&
        !world_.targets.may_meet(move.from, move.step, motion_.radius, candidate.allegiance.side)) {
      world_.scratch.deferred_actions.push_back(
          {.bullet = ref_of(candidate), .phase_id = candidate.phase_id});
    } else {
      finish(candidate, move, arena_.cast(move.from, move.from + move.step));
    }
  }

  // For the last move of a leg. `stop` is at a wall, and a blocker may come before it.
  void finish(const Candidate& candidate, Move move, std::optional<Stop> stop,
              bool is_spent = false) {
    EntityId blocker;
    if (const auto blocked = first_blocker(candidate, move);
        blocked && (!stop || blocked->stop.moment < stop->moment)) {
      stop = blocked->stop;
      blocker = blocked->blocker;
    }
    if (stop) set_position(candidate.row, stop->point);
    if (phase_.solid) list_contacts(candidate, move, stop ? stop->moment : whole_tick);
    world_.scratch.deferred_actions.push_back({ref_of(candidate), stop, candidate.phase_id,
                                               is_spent && !stop, blocker != EntityId{},
                                               watch(candidate), phase_age_of(candidate)});
  }

  [[nodiscard]] std::int32_t phase_age_of(const Candidate& candidate) const {
    const BehaviourState* state = candidate.row.at<column::Life>().state;
    return state != nullptr ? state->phase_age(world_.tick, motion_) : 0;
  }

  std::uint32_t watch(const Candidate& candidate) {
    if (phase_.watchers.empty()) return 0;
    const Bullet bullet = copy_of(world_, ref_of(candidate), candidate.row);
    std::uint32_t alerted = 0;
    for (std::size_t at = 0; at < phase_.watchers.size(); ++at) {
      if (phase_.watchers[at]->watch(world_, bullet)) alerted |= 1U << at;
    }
    return alerted;
  }

  void sweep(const Candidate& candidate, Move move) {
    if (phase_.solid &&
        world_.targets.may_meet(move.from, move.step, motion_.radius, candidate.allegiance.side)) {
      list_contacts(candidate, move, whole_tick);
    }
  }

  // `last` is the moment at which a wall stops the bullet.
  void list_contacts(const Candidate& candidate, Move move, Moment last) {
    const auto consider = [&](const Target& target) {
      const auto seen = world_.targets.as_seen(target, rewind_of(candidate));
      if (!seen) return;
      const Vec offset = move.from - (seen->position - seen->step);
      const Vec closing = move.step - seen->step;
      const auto moment =
          target.is_box
              ? first_touch(offset, closing, motion_.radius, world_.targets.shape_of(target).half)
              : first_touch(offset, closing, motion_.radius + target.radius);
      if (!moment || *moment > last || !may_touch(candidate, target)) return;
      const Vec point = move.from + scaled(move.step, *moment, whole_tick);
      const Vec centre = seen->position - scaled(seen->step, whole_tick - *moment, whole_tick);
      if (can_see(candidate, target, centre, point)) add_contact(candidate, *moment, target, point);
    };
    const std::size_t first = world_.scratch.contacts.size();
    world_.targets.for_each_along(move.from, move.step, motion_.radius, candidate.allegiance.side,
                                  consider);
    keep_earliest(first);
  }

  void list_contacts(const Candidate& candidate, const Sector& sector, Vec centre) {
    const auto consider = [&](const Target& target, Vec position) {
      // Of a box, the point that is nearest to the sector's centre counts.
      const auto [radius, half] = world_.targets.shape_of(target);
      position = {std::clamp(centre.x, position.x - half.x, position.x + half.x),
                  std::clamp(centre.y, position.y - half.y, position.y + half.y)};
      if (touches(sector, position - centre, motion_.radius + radius) &&
          may_touch(candidate, target) && can_see(candidate, target, centre, position)) {
        add_contact(candidate, 0, target, position);
      }
    };
    const std::size_t first = world_.scratch.contacts.size();
    world_.targets.for_each_touching(centre, {sector.outer + motion_.radius},
                                     candidate.allegiance.side, rewind_of(candidate), consider);
    keep_earliest(first);
  }

  // Limits one bullet's contacts, or huge bullets in a huge crowd could use up the memory.
  void keep_earliest(std::size_t first) {
    const std::size_t most = phase_.outlives(1) ? max_contacts_if_it_flies_on : max_contacts;
    if (world_.scratch.contacts.size() <= first + most) return;
    std::ranges::sort(std::span(world_.scratch.contacts).subspan(first), is_earlier);
    world_.scratch.contacts.resize(first + most);
  }

  [[nodiscard]] bool can_see(const Candidate& candidate, const Target& target, Vec from,
                             Vec to) const {
    const auto hides = [&](const Blocker& blocker) {
      return blocker.id != target.id && stops(blocker, candidate) && !blocker.box.holds(from) &&
             !blocker.box.holds(to);
    };
    return arena_.can_see(from, to) && !world_.obstacles.cast_at_blockers(from, to, hides);
  }

  [[nodiscard]] bool stops(const Blocker& blocker, const Candidate& candidate) const {
    if (!blocker.stops_bullets_of(candidate.allegiance.side)) return false;
    // A neutral shooter has no side by which its own bullets would pass.
    const Entity shooter = candidate.allegiance.team == neutral_side
                               ? world_.find(candidate.row.at<column::Life>().source.owner)
                               : Entity();
    return !shooter || shooter.id() != blocker.id;
  }

  [[nodiscard]] std::optional<Obstruction> first_blocker(const Candidate& candidate,
                                                         Move move) const {
    if (motion_.movement == Movement::lob || move.step == Vec{}) return std::nullopt;
    return world_.obstacles.cast_at_blockers(
        move.from, move.from + move.step,
        [&](const Blocker& blocker) { return stops(blocker, candidate); });
  }

  [[nodiscard]] bool is_blocked(const Candidate& candidate, Move move) const {
    return world_.obstacles.has_blockers() && first_blocker(candidate, move);
  }

  [[nodiscard]] bool may_touch(const Candidate& candidate, const Target& target) const {
    const BulletLife& life = candidate.row.at<column::Life>();
    return target.can_be_hit() && !spares(world_, life.source, life.state, target.id);
  }

  void add_contact(const Candidate& candidate, Moment moment, const Target& target, Vec point) {
    world_.scratch.contacts.push_back(
        {moment, candidate.row.at<column::Life>().launch.id, &target, ref_of(candidate), point});
  }

  World& world_;
  const Arena& arena_;
  Trajectory trajectory_;
  const Motion& motion_;
  const Phase& phase_;
};

}  // namespace

void run_narrow_phase(World& world, std::span<const Candidate> group) {
  NarrowPhase narrow_phase(world, group.front().row.at<column::Life>());
  const std::size_t ahead = world.has_behaviour_state ? 8 : 0;
  for (std::size_t at = 0; at < group.size() + ahead; ++at) {
    if (ahead > 0 && at < group.size()) prefetch_behaviour_state(group[at].row);
    if (at >= ahead) narrow_phase.at(group[at - ahead]);
  }
}

}  // namespace volley::sim
