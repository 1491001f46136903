#include "client_stub/library/bullet_table.hpp"

#include <algorithm>

namespace volley::client {

void BulletTable::apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now) {
  if (entries_.size() >= sweep_at_) {
    // Past the end of its path nothing more can be said of a bullet, so it is safe to forget.
    std::erase_if(entries_, [now](const Entry& entry) { return entry.bullet.path.end <= now; });
    sweep_at_ = entries_.size() + entries_.size() / 4 + 32;
  }
  for (const Launch& launch : snapshot.launches) add_launch(launch, game, now);
  merge_arrivals();
  for (const wire::Death& death : snapshot.deaths) add_death(death, game);
  merge_arrivals();
}

void BulletTable::add_launch(const Launch& launch, const Definitions& game, Tick now) {
  const Trajectory path =
      trajectory_of(launch, game.bullet_kinds[launch.kind].ballistics, game.arena);
  if (path.end <= now) return;

  const std::int64_t key = key_of(launch.id);
  Bullet* known = find(key);
  if (known != nullptr && known->launched) return;
  ++launches_seen_;
  const Tick gone = known != nullptr ? std::min(known->gone, path.end) : path.end;
  const Bullet bullet{.launch = launch, .path = path, .gone = gone, .launched = true};
  if (known != nullptr) {
    *known = bullet;
  } else {
    arrivals_.push_back({.key = key, .bullet = bullet});
  }
}

void BulletTable::add_death(const wire::Death& death, const Definitions& game) {
  const std::int64_t key = key_of(death.id);
  if (Bullet* known = find(key)) {
    if (death.tick >= known->gone) return;
    known->gone = death.tick;
  } else {
    std::int32_t longest_life = 0;
    for (const BulletKind& kind : game.bullet_kinds) {
      longest_life = std::max(longest_life, kind.ballistics.lifetime_ticks);
    }
    arrivals_.push_back(
        {.key = key, .bullet = {.path = {.end = death.tick + longest_life}, .gone = death.tick}});
  }
  ++deaths_seen_;
}

std::int64_t BulletTable::key_of(LifeId id) {
  const std::int64_t near = latest_key_.value_or(id.value);
  latest_key_ = near + (id - LifeId{static_cast<std::uint32_t>(near)});
  return *latest_key_;
}

Bullet* BulletTable::find(std::int64_t key) {
  if (entries_.empty() || key > entries_.back().key) return nullptr;
  const auto entry = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  return entry->key == key ? &entry->bullet : nullptr;
}

// From the back, so that the usual arrivals, which are the newest, move nothing.
void BulletTable::merge_arrivals() {
  std::ranges::sort(arrivals_, {}, &Entry::key);
  std::size_t old = entries_.size();
  entries_.resize(old + arrivals_.size());
  while (!arrivals_.empty()) {
    Entry& place = entries_[old + arrivals_.size() - 1];
    if (old > 0 && entries_[old - 1].key > arrivals_.back().key) {
      place = entries_[--old];
    } else {
      place = arrivals_.back();
      arrivals_.pop_back();
    }
  }
}

}  // namespace volley::client
