// Games to test with, and a world that tests set up by hand.
#pragma once

#include "server/sim/bullets.hpp"

namespace volley::test {

/// `rooms8`, `arena64` or `arena64-view`.
[[nodiscard]] sim::Game workload(const std::string& name);
[[nodiscard]] std::string workload_folder(const std::string& name);

/// `rooms8` with bullets that hurt: ten hits kill. They fly 10 units a tick for 120 ticks.
[[nodiscard]] sim::Game duel();

/// `duel()` with a weapon that fires this many shots in every tick.
[[nodiscard]] sim::Game duel_with_shots_per_tick(int shots);

struct Scene {
  explicit Scene(sim::Game definitions = duel(), std::uint64_t seed = 1)
      : game(std::move(definitions)), world(game, seed) {}

  // Each of these runs one tick, or as many as it is told.
  void join(Seat seat, Vec position);
  void leave(Seat seat);
  void act(Seat seat, const Intent& intent);
  void run(int ticks = 1);

  std::optional<sim::BulletRef> launch(Seat seat, Vec origin, int degrees,
                                       pool::Cap cap = pool::Cap::hard);

  [[nodiscard]] sim::Player& player(Seat seat) { return *world.player(seat); }
  [[nodiscard]] sim::BulletPool& pool(Seat seat) { return world.pools[player(seat).pool]->bullets; }

  sim::Game game;
  sim::World world;
  sim::SessionId last_session = 0;
};

}  // namespace volley::test
