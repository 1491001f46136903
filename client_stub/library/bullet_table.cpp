#include "client_stub/library/bullet_table.hpp"

#include <tuple>
#include <utility>

namespace volley::client {

template <class Change>
void BulletTable::add_ending(LifeId id, Tick tick, const Definitions& game, Change change) {
  if (Life* known = lives_.find(id)) {
    change(*known);
    return;
  }
  std::int32_t longest_life = 0;
  for (const BulletKind& kind : game.bullet_kinds) {
    longest_life = std::max(longest_life, kind.ballistics.lifetime_ticks);
  }
  Life life{.updated_at = tick - longest_life, .forget_at = tick + longest_life};
  change(life);
  lives_.add(id, life);
}

void BulletTable::apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now) {
  lives_.sweep([now](const Life& life) { return life.forget_at <= now; });
  new_own_.clear();
  std::erase_if(own_, [now](const Own& own) { return own.end.value_or(own.latest_end) <= now; });
  for (const Launch& launch : snapshot.launches) {
    const Course course = game.trajectory(launch.kind).first_course(launch);
    add_course({launch.id, course, launch.kind, launch.seat}, Life::Source::launch, game,
               snapshot.tick, now);
  }
  lives_.merge();
  for (const wire::Revision& revision : snapshot.revisions) {
    add_course(revision, Life::Source::revision, game, snapshot.tick, now);
  }
  lives_.merge();
  for (const auto& [id, plan] : snapshot.plans) add_plan(id, plan, game, snapshot.tick);
  for (const wire::Death& death : snapshot.deaths) {
    add_ending(death.id, death.tick, game, [&](Life& life) {
      if (!std::exchange(life.died, death.tick)) ++deaths_seen_;
      if (life.source != Life::Source::none && life.flight.seat == game.own_seat)
        note_own_course(death.id, death.tick);
    });
  }
  lives_.merge();
  for (const wire::BulletExit& exit : snapshot.bullet_exits) {
    add_ending(exit.id, snapshot.tick, game, [&](Life& life) {
      if (snapshot.tick < life.updated_at) return;
      life.updated_at = snapshot.tick;
      life.has_exited = true;
    });
  }
  lives_.merge();
}

void BulletTable::add_course(const wire::Revision& revision, Life::Source source,
                             const Definitions& game, Tick updated_at, Tick now) {
  const Course& course = revision.course;
  const std::int32_t lifetime = game.bullet_kinds[revision.kind].ballistics.lifetime_ticks;
  const Tick end = course.tick + (lifetime - course.clock);
  Life* known = lives_.find(revision.id);
  if (known == nullptr && end <= now) return;

  Life fresh{.updated_at = updated_at, .forget_at = end};
  Life& life = known != nullptr ? *known : fresh;
  // Of two revisions for the same tick, the one from the newer datagram wins.
  const auto newness = std::tuple(course.tick, source,
                                  source == Life::Source::revision && updated_at > life.updated_at);
  if (updated_at >= life.updated_at) {
    // If the bullet still has a plan, this datagram has it too.
    if (life.flight.plan) life.flight.set_plan(nullptr);
    life.updated_at = updated_at;
    life.has_exited = false;
  }
  if (life.source == Life::Source::none) {
    ++launches_seen_;
    if (revision.seat == game.own_seat) new_own_.push_back(revision);
  } else if (newness <= std::tuple(life.flight.course.tick, life.source, false)) {
    return;
  }
  // An older course, whose age no trigger had advanced yet, could last until this tick.
  life.forget_at = std::max(life.forget_at, course.tick + lifetime);
  life.flight = {.course = course, .kind = revision.kind, .seat = revision.seat};
  life.source = source;
  if (revision.seat == game.own_seat) note_own_course(revision.id, life.died.value_or(end));
  if (known == nullptr) lives_.add(revision.id, life);
}

void BulletTable::add_plan(LifeId id, const std::shared_ptr<const Plan>& plan,
                           const Definitions& game, Tick sent) {
  Life* life = lives_.find(id);
  if (life == nullptr || life->source == Life::Source::none || sent < life->updated_at) return;
  life->flight.set_plan(plan);
  // A planned stop lengthens a life.
  const std::int32_t lifetime = game.bullet_kinds[life->flight.kind].ballistics.lifetime_ticks;
  for (const CourseChange& change : plan->changes)
    life->forget_at = std::max(life->forget_at, change.tick + lifetime);
  if (life->flight.seat == game.own_seat) note_own_course(id, life->died.value_or(life->forget_at));
}

void BulletTable::note_own_course(LifeId id, Tick latest_end) {
  const auto place = std::ranges::lower_bound(own_, id, {}, &Own::id);
  if (place != own_.end() && place->id == id) {
    *place = {id, latest_end};
  } else {
    own_.insert(place, {id, latest_end});
  }
}

std::size_t BulletTable::own_alive(Tick tick, const Definitions& game) const {
  return std::ranges::count_if(own_, [&](const Own& own) {
    if (!own.end) {
      const Life* life = lives_.find(own.id);
      own.end = life != nullptr ? std::min(own.latest_end, life->flight.end(game)) : own.latest_end;
    }
    return tick < *own.end;
  });
}

}  // namespace volley::client
