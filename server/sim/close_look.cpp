#include "server/sim/close_look.hpp"

#include "server/sim/bullets.hpp"
#include "server/sim/legs.hpp"
#include "server/sim/sweep.hpp"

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

BulletRef ref_of(const Look& look) { return {look.pool, look.row.handle(), look.row.row()}; }

std::int32_t rewind_of(const Look& look) { return look.row.at<column::Life>().source.rewind_ticks; }

// For the bullets of one phase.
class CloseLook {
 public:
  CloseLook(World& world, const BulletLife& any)
      : world_(world),
        arena_(world.game.arena),
        trajectory_(world.trajectory(any.launch.kind)),
        motion_(world.game.bullets[any.launch.kind].ballistics.phases[any.phase()]),
        phase_(world.game.bullets[any.launch.kind].phases[any.phase()]) {}

  void at(const Look& look) {
    const Vec step = velocity_of(look.row);
    const Move move{position_of(look.row) - step, step};
    if (look.row.at<column::Due>() != world_.tick) {
      if (phase_.solid) list_contacts(look, move, whole_tick);
    } else if (Mind* mind = look.row.at<column::Life>().mind; mind == nullptr) {
      finish_plain(look, move);
    } else if (is_closed_form(motion_.movement) || mind->leg.course.is_at_rest) {
      follow_formula(look, *mind, move.from);
    } else if (motion_.movement == Movement::steered) {
      steer(look, *mind, move.from);
    } else {
      follow_owner(look, *mind);
    }
  }

 private:
  void follow_formula(const Look& look, const Mind& mind, Vec from) {
    const Vec to = trajectory_.position_at(mind.leg, world_.tick);
    set_position(look.row, to);
    if (world_.tick == mind.leg.end) {
      finish(look, {from, to - from}, trajectory_.stop_of(mind.leg, from, to));
    } else {
      sweep(look, {from, to - from});
      carry_on(look, mind);
    }
  }

  void steer(const Look& look, Mind& mind, Vec from) {
    Helm helm{.position = from,
              .speed = motion_.speed,
              .phase_age = mind.leg.clock_at(world_.tick) - motion_.from_age,
              .allegiance = look.allegiance,
              .source = look.row.at<column::Life>().source,
              .mind = mind};
    const Move move{from, phase_.steering->steer(world_, helm)};
    const Vec to = from + move.step;
    set_position(look.row, to);
    set_velocity(look.row, move.step);
    const Leg& leg = mind.leg;
    if (const auto stop = arena_.cast(from, to); stop || helm.is_spent || world_.tick == leg.end) {
      finish(look, move, stop, helm.is_spent && !stop);
      return;
    }
    const Vec believed = drifted(leg.course.origin, leg.way, world_.tick - leg.course.tick, arena_);
    if (!is_within(believed - to, world_.game.tolerance))
      correct_clients(world_, ref_of(look), look.row);
    sweep(look, move);
    carry_on(look, mind);
  }

  void follow_owner(const Look& look, Mind& mind) {
    const EntityRef& owners = look.row.at<column::Life>().source.owner;
    world_.attached.push_back({ref_of(look), owners});
    const Actor* owner = world_.actor(owners);
    if (owner == nullptr) return;

    const Vec centre = owner->body.position;
    Sector sector{.outer = motion_.extent};
    if (motion_.movement == Movement::cone) {
      mind.angle = angle_of(facing_of(owner->aim));
      sector.first = mind.angle - Angle::wrapped(motion_.arc.raw / 2);
      sector.arc = motion_.arc;
      set_position(look.row, centre);
    } else {
      // From the formula and not from memory, so the sweep is always one tick's turn.
      const Angle before = trajectory_.angle_at(mind.leg, world_.tick - 1);
      mind.angle = trajectory_.angle_at(mind.leg, world_.tick);
      const bool is_forward = motion_.turn.raw >= 0;
      sector.inner = motion_.extent - motion_.blade;
      sector.first = is_forward ? before : mind.angle;
      sector.arc = is_forward ? mind.angle - before : before - mind.angle;
      set_position(look.row, centre + polar(motion_.extent, mind.angle));
    }
    if (phase_.solid) list_contacts(look, sector, centre);
    carry_on(look, mind);
  }

  // After a move that neither a wall nor its steering has made the last of its leg.
  void carry_on(const Look& look, const Mind& mind) {
    const std::uint32_t alerted = watch(look);
    if (alerted != 0 || world_.tick == mind.next_act || world_.tick == mind.leg.end) {
      world_.appointments.push_back(
          {.bullet = ref_of(look), .phase_id = look.phase_id, .alerted = alerted});
    } else {
      look.row.at<column::Due>() = world_.tick + 1;
    }
  }

  void finish_plain(const Look& look, Move move) {
    // Only the rules and those whom it may hit can care where exactly it ends.
    if (world_.rules == nullptr &&
        !world_.targets.may_meet(move.from, move.step, motion_.radius, look.allegiance.side)) {
      world_.appointments.push_back({.bullet = ref_of(look), .phase_id = look.phase_id});
    } else {
      finish(look, move, arena_.cast(move.from, move.from + move.step));
    }
  }

  // For the last move of a leg.
  void finish(const Look& look, Move move, const std::optional<Stop>& stop, bool is_spent = false) {
    if (stop) set_position(look.row, stop->point);
    if (phase_.solid) list_contacts(look, move, stop ? stop->moment : whole_tick);
    world_.appointments.push_back({ref_of(look), stop, look.phase_id, is_spent, watch(look)});
  }

  std::uint32_t watch(const Look& look) {
    if (phase_.watchers.empty()) return 0;
    const Bullet bullet = copy_of(world_, ref_of(look), look.row);
    std::uint32_t alerted = 0;
    for (std::size_t at = 0; at < phase_.watchers.size(); ++at) {
      if (phase_.watchers[at]->watch(world_, bullet)) alerted |= 1U << at;
    }
    return alerted;
  }

  void sweep(const Look& look, Move move) {
    if (phase_.solid &&
        world_.targets.may_meet(move.from, move.step, motion_.radius, look.allegiance.side)) {
      list_contacts(look, move, whole_tick);
    }
  }

  // Up to the `last` moment, at which a wall stops the bullet.
  void list_contacts(const Look& look, Move move, Moment last) {
    const auto consider = [&](const Target& target) {
      const auto seen = world_.targets.as_seen(target, rewind_of(look));
      if (!seen) return;
      const auto moment = first_touch(move.from - (seen->position - seen->step),
                                      move.step - seen->step, motion_.radius + target.radius);
      if (!moment || *moment > last || !may_touch(look, target)) return;
      const Vec point = move.from + scaled(move.step, *moment, whole_tick);
      const Vec centre = seen->position - scaled(seen->step, whole_tick - *moment, whole_tick);
      if (arena_.can_see(centre, point)) add_contact(look, *moment, target, point);
    };
    const std::size_t first = world_.contacts.size();
    world_.targets.for_each_along(move.from, move.step, motion_.radius, look.allegiance.side,
                                  consider);
    keep_earliest(first);
  }

  void list_contacts(const Look& look, const Sector& sector, Vec centre) {
    const auto consider = [&](const Target& target, Vec position) {
      if (touches(sector, position - centre, motion_.radius + target.radius) &&
          may_touch(look, target) && arena_.can_see(centre, position)) {
        add_contact(look, 0, target, position);
      }
    };
    const std::size_t first = world_.contacts.size();
    world_.targets.for_each_touching(centre, sector.outer + motion_.radius, look.allegiance.side,
                                     rewind_of(look), consider);
    keep_earliest(first);
  }

  // Of one bullet's contacts, or else huge bullets in a huge crowd could use up the memory.
  void keep_earliest(std::size_t first) {
    const std::size_t most = phase_.outlives(1) ? max_contacts_if_it_flies_on : max_contacts;
    if (world_.contacts.size() <= first + most) return;
    std::ranges::sort(std::span(world_.contacts).subspan(first), is_earlier);
    world_.contacts.resize(first + most);
  }

  [[nodiscard]] bool may_touch(const Look& look, const Target& target) const {
    const BulletLife& life = look.row.at<column::Life>();
    return target.can_be_hit() && !spares(world_, life.source, life.mind, target.id);
  }

  void add_contact(const Look& look, Moment moment, const Target& target, Vec point) {
    world_.contacts.push_back(
        {moment, look.row.at<column::Life>().launch.id, &target, ref_of(look), point});
  }

  World& world_;
  const Arena& arena_;
  Trajectory trajectory_;
  const Motion& motion_;
  const Phase& phase_;
};

}  // namespace

void look_closely(World& world, std::span<const Look> group) {
  CloseLook close_look(world, group.front().row.at<column::Life>());
  for (const Look& look : group) close_look.at(look);
}

}  // namespace volley::sim
