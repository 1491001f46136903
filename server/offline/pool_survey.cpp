#include "server/offline/pool_survey.hpp"

#include "server/advice/leaks.hpp"

namespace volley::offline {

void PoolSurvey::sample(const sim::World& world) {
  const auto follow = [&](const std::string& name, sim::SessionId session,
                          const pool::Reading& now) {
    Followed& pool = followed_[{name, session}];
    pool.history.push(pool.last = now);
    pool.worst.merge(pool.history.diagnose(now, UINT64_MAX));
    const auto found = pool.history.diagnose(now, advice::most_by_design(world.game, name));
    if (found.verdict == advice::Verdict::leaking) {
      pool.leak = found;
    } else if (found.verdict == advice::Verdict::idle) {
      pool.leak.reset();
    }
  };
  for (const auto& pool : world.pools) {
    if (pool && is_players(pool->seat))
      follow(std::string(advice::player_bullets), pool->session, pool->bullets.reading());
  }
  sim::for_each_room_pool(
      world, [&](std::string_view group, std::string_view name, const auto& pool) {
        follow(std::string(group).append(group.empty() ? "" : ":").append(name), 0, pool.reading());
      });
}

void PoolSurvey::close(const sim::World& world) {
  sample(world);
  advice::Remedies remedies(game_, world.game);
  for (auto& [key, pool] : followed_) {
    if (pool.leak) pool.worst.merge(*pool.leak);
    remedies.add(key.first, pool.worst);
  }
  content::merge(changes, remedies.for_all());

  for (const auto& [key, pool] : std::exchange(followed_, {})) {
    auto found = std::ranges::find(pools, key.first, &PoolFinding::name);
    if (found == pools.end()) found = pools.insert(found, {.name = key.first});
    found->peak = std::max(found->peak, pool.last.peak);
    found->refused += pool.last.stats.refused();
    if (std::tie(pool.worst.verdict, pool.worst.demand) >=
        std::tie(found->worst.verdict, found->worst.demand)) {
      found->worst = pool.worst;
      found->remedy = remedies.for_pool(key.first, pool.worst.verdict);
    }
  }
}

}  // namespace volley::offline
