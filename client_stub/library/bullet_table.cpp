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
  Life life{.heard = tick - longest_life, .silent = tick + longest_life};
  change(life);
  lives_.add(id, life);
}

void BulletTable::apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now) {
  lives_.sweep([now](const Life& life) { return life.silent <= now; });
  new_own_.clear();
  for (const Launch& launch : snapshot.launches) {
    const Course course = game.trajectory(launch.kind).first_course(launch);
    add_course({launch.id, course, launch.kind, launch.seat}, Life::Told::launch, game,
               snapshot.tick, now);
  }
  lives_.merge();
  for (const wire::Revision& revision : snapshot.revisions) {
    add_course(revision, Life::Told::revision, game, snapshot.tick, now);
  }
  lives_.merge();
  for (const wire::Death& death : snapshot.deaths) {
    add_ending(death.id, death.tick, game, [&](Life& life) {
      if (!std::exchange(life.died, death.tick)) ++deaths_seen_;
    });
  }
  lives_.merge();
  for (const wire::BulletExit& exit : snapshot.bullet_exits) {
    add_ending(exit.id, snapshot.tick, game, [&](Life& life) {
      if (snapshot.tick < life.heard) return;
      life.heard = snapshot.tick;
      life.has_exited = true;
    });
  }
  lives_.merge();
}

void BulletTable::add_course(const wire::Revision& news, Life::Told told, const Definitions& game,
                             Tick heard, Tick now) {
  const Course& course = news.course;
  const std::int32_t lifetime = game.bullet_kinds[news.kind].ballistics.lifetime_ticks;
  const Tick end = course.tick + (lifetime - course.clock);
  Life* known = lives_.find(news.id);
  if (known == nullptr && end <= now) return;

  Life fresh{.heard = heard, .silent = end};
  Life& life = known != nullptr ? *known : fresh;
  // Of two revisions with one tick, the newer datagram's holds.
  const auto newness =
      std::tuple(course.tick, told, told == Life::Told::revision && heard > life.heard);
  if (heard >= life.heard) {
    life.heard = heard;
    life.has_exited = false;
  }
  if (life.told == Life::Told::nothing) {
    ++launches_seen_;
    if (news.seat == game.own_seat) new_own_.push_back(news);
  } else if (newness <= std::tuple(life.flight.course.tick, life.told, false)) {
    return;
  }
  // An older course, whose clock was not yet put forward, can run until this.
  life.silent = std::max(life.silent, course.tick + lifetime);
  life.flight = {.course = course, .kind = news.kind, .seat = news.seat};
  life.told = told;
  if (known == nullptr) lives_.add(news.id, life);
}

}  // namespace volley::client
