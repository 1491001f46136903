#include "client_stub/library/bullet_table.hpp"

namespace volley::client {

void BulletTable::apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now) {
  lives_.sweep([now](const Life& life) { return life.silent <= now; });
  for (const Launch& launch : snapshot.launches) {
    const Course course = game.trajectory(launch.kind).first_course(launch);
    add_course({launch.id, course, launch.kind, launch.seat}, Life::Told::launch, game, now);
  }
  lives_.merge();
  for (const wire::Revision& revision : snapshot.revisions) {
    add_course(revision, Life::Told::revision, game, now);
  }
  lives_.merge();
  for (const wire::Death& death : snapshot.deaths) add_death(death, game);
  lives_.merge();
}

void BulletTable::add_course(const wire::Revision& news, Life::Told told, const Definitions& game,
                             Tick now) {
  const Course& course = news.course;
  const std::int32_t lifetime = game.bullet_kinds[news.kind].ballistics.lifetime_ticks;
  const Tick end = course.tick + (lifetime - course.clock);
  Life* known = lives_.find(news.id);
  if (known == nullptr && end <= now) return;

  Life life = known != nullptr ? *known : Life{.silent = end};
  if (life.told == Life::Told::death) {
    ++launches_seen_;
  } else if (std::pair(course.tick, told) <= std::pair(life.course.tick, life.told)) {
    return;
  }
  // An older course, whose clock was not yet put forward, can run until this.
  life.silent = std::max(life.silent, course.tick + lifetime);
  if (!life.has_died) life.gone = end;
  life.course = course;
  life.kind = news.kind;
  life.seat = news.seat;
  life.told = told;
  life.leg.reset();
  if (known != nullptr) {
    *known = life;
  } else {
    lives_.add(news.id, life);
  }
}

void BulletTable::add_death(const wire::Death& death, const Definitions& game) {
  Life* known = lives_.find(death.id);
  if (known != nullptr && known->has_died) return;
  ++deaths_seen_;
  if (known != nullptr) {
    known->gone = death.tick;
    known->has_died = true;
    return;
  }
  std::int32_t longest_life = 0;
  for (const BulletKind& kind : game.bullet_kinds) {
    longest_life = std::max(longest_life, kind.ballistics.lifetime_ticks);
  }
  lives_.add(death.id, {.gone = death.tick, .silent = death.tick + longest_life, .has_died = true});
}

std::optional<Bullet> BulletTable::Life::at(Tick tick, LifeId id, const Definitions& game) const {
  if (told == Told::death || tick < course.tick || tick >= gone) return std::nullopt;
  const Trajectory trajectory = game.trajectory(kind);
  Leg& now = leg && leg->course.tick <= tick ? *leg : leg.emplace(trajectory.begin(course));
  // Any other leg goes on until the server sends the next.
  while (tick >= now.end && is_closed_form(trajectory.motion_of(now).movement)) {
    const std::optional<Course> next = trajectory.after(now);
    if (!next) return std::nullopt;
    now = trajectory.begin(*next);
  }
  return Bullet{.id = id,
                .kind = kind,
                .seat = seat,
                .motion = &trajectory.motion_of(now),
                .position = trajectory.position_at(now, tick),
                .angle = trajectory.angle_at(now, tick),
                .height = trajectory.height_at(now, tick),
                .age = now.clock_at(tick)};
}

}  // namespace volley::client
