// Games to test with, and a world that tests set up by hand.
#pragma once

#include "server/content/game.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/step.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::test {

/// A game of tests/bench/workloads, such as `rooms8`.
[[nodiscard]] content::Game workload(const std::string& name);
[[nodiscard]] std::string workload_folder(const std::string& name);

/// `rooms8` with bullets that hurt from the start: ten hits kill. They fly 10 units a tick for 120
/// ticks.
[[nodiscard]] content::Game duel();

/// `duel()` with a weapon that fires this many shots in every tick.
[[nodiscard]] content::Game duel_with_shots_per_tick(int shots);

/// Loads the text as a game.toml. Throws content::BadGame.
[[nodiscard]] content::Game game_from(std::string_view text);

/// What loading the folder's game says, with the folder left out of each path. Empty if it loads.
[[nodiscard]] std::string mistakes_in(const TemporaryFolder& folder);
[[nodiscard]] std::string mistakes_in(std::string_view text);

/// A 2048 x 2048 game for trying out `[bullets.shot]`, which the text must define. Players have 100
/// health, a radius of 16 and a weapon `gun` that fires it. An enemy `dummy` stands still with 1000
/// health and the same radius. The text may add to any table.
[[nodiscard]] content::Game range_game(std::string_view text, std::string_view gun_rate = "1",
                                       int tick_rate = 60);

template <class Definition>
[[nodiscard]] std::uint8_t index_of(const std::vector<Definition>& definitions,
                                    std::string_view name) {
  const auto found = std::ranges::find(definitions, name, &Definition::name);
  if (found == definitions.end()) throw std::runtime_error("no " + std::string(name));
  return static_cast<std::uint8_t>(found - definitions.begin());
}

/// The first phase of the first kind of bullet, for tests that change it.
[[nodiscard]] inline Motion& first_motion(content::Game& game) {
  return game.bullets[0].ballistics.phases[0];
}

/// In units.
[[nodiscard]] inline Box wall(int left, int top, int right, int bottom) {
  return {Vec::units(left, top), Vec::units(right, bottom)};
}
[[nodiscard]] inline double distance(Vec a, Vec b) { return length_of(a - b).to_double(); }

/// The entity of the player in that seat.
[[nodiscard]] inline sim::Entity avatar(const sim::World& world, Seat seat) {
  return world.entity_of(*world.player(seat));
}

/// Teleports the player in that seat.
inline void place(sim::World& world, Seat seat, Vec position) {
  sim::teleport(world, avatar(world, seat), position);
}

[[nodiscard]] inline sim::EntityPool& pool_of(const sim::World& world, std::string_view kind) {
  return *world.entities[index_of(world.game.entities, kind)];
}

/// Throws if the pool refuses.
sim::EntityRef spawn(sim::World& world, std::string_view kind, Vec position);

struct Scene {
  explicit Scene(content::Game definitions = duel(), std::uint64_t seed = 1)
      : game(std::move(definitions)), world(game, seed) {}

  void step(const sim::TickInput& input) { sim::step(world, input, *rules); }

  // Each of these runs one tick, or as many as it is told.
  void join(Seat seat, Vec position);
  void leave(Seat seat);
  void act(Seat seat, const Intent& intent);
  void run(int ticks = 1);

  std::optional<sim::BulletRef> launch(Seat seat, Vec origin, int degrees,
                                       pool::Cap cap = pool::Cap::hard);

  /// From where the player stands, as their own.
  sim::BulletRef fire(Seat seat, int degrees, std::string_view kind = "shot");
  sim::EntityRef spawn(Vec position, std::string_view kind = "dummy");

  [[nodiscard]] bool is_alive(sim::BulletRef bullet) const {
    return sim::find_row(world, bullet).has_value();
  }
  // These throw if it is dead.
  [[nodiscard]] Vec position(sim::BulletRef bullet) const;
  [[nodiscard]] sim::Entity entity(const sim::EntityRef& ref) const;
  /// Of a dummy.
  [[nodiscard]] int damage_to(const sim::EntityRef& ref) const {
    return 1000 - entity(ref).health();
  }

  [[nodiscard]] sim::Player& player(Seat seat) { return *world.player(seat); }
  [[nodiscard]] sim::Entity avatar(Seat seat) const { return test::avatar(world, seat); }
  [[nodiscard]] sim::BulletPool& pool(Seat seat) { return world.pools[player(seat).pool]->bullets; }

  content::Game game;
  sim::World world;
  sim::Rules no_rules;
  sim::Rules* rules = &no_rules;
  sim::SessionId last_session = 0;
};

}  // namespace volley::test
