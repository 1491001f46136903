#include <gtest/gtest.h>

#include "server/sim/state_hash.hpp"
#include "server/sim/step.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

sim::TickInput random_input(const sim::World& world, sim::Random& random) {
  sim::TickInput input;
  const auto angle = [&] { return Angle{static_cast<std::uint16_t>(random.next())}; };
  for (Seat seat = 0; seat < world.seats.size(); ++seat) {
    const int roll = random.between(0, 999);
    if (world.player(seat) == nullptr) {
      if (roll < 100) input.joins.push_back({seat, random.next()});
    } else if (roll < 3) {
      input.leaves.push_back(seat);
    } else if (roll < 100) {
      input.intents.push_back({seat, {angle(), angle(), 255, roll > 10}});
    }
  }
  return input;
}

// The state hash after each tick of a crowded match with joins, leaves and deaths.
std::vector<std::uint64_t> hashes_of_match(pool::Limits limits = {},
                                           sim::FlyBlock fly_block = sim::fastest_flight(),
                                           std::uint64_t seed = 1) {
  sim::Game game = duel();
  game.arena = Arena(Vec::units(1500, 1000));
  game.session_pool = limits;
  sim::World world(game, seed);
  world.fly_block = fly_block;
  sim::Random random{7};
  std::vector<std::uint64_t> hashes;
  std::size_t kills = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    sim::step(world, random_input(world, random));
    hashes.push_back(sim::state_hash(world));
    kills += world.events.kills.size();
  }
  EXPECT_GT(kills, 20U);
  return hashes;
}

// Every compiler and optimisation level must reach this. It changes only when the rules do.
TEST(Determinism, MatchReachesTheGoldenHash) {
  EXPECT_EQ(hashes_of_match().back(), 556380942351924263U);
}

TEST(Determinism, WarmthOfThePoolsDoesNotShow) {
  const auto warm = hashes_of_match();
  EXPECT_EQ(hashes_of_match({.prewarm = 0}), warm);
  EXPECT_EQ(hashes_of_match({.recycle_bin = 0, .prewarm = 0}), warm);
  EXPECT_EQ(hashes_of_match({.recycle_bin = 7, .prewarm = 3}), warm);
}

TEST(Determinism, InstructionSetDoesNotShow) {
  EXPECT_EQ(hashes_of_match({}, sim::baseline_flight()), hashes_of_match());
}

TEST(Determinism, SeedDoesShow) {
  EXPECT_NE(hashes_of_match({}, sim::fastest_flight(), 2).back(), hashes_of_match().back());
}

TEST(Determinism, HashSeesTheLeastChangeToABullet) {
  Scene scene;
  scene.join(0, Vec::units(100, 100));
  scene.launch(0, Vec::units(100, 100), 0);
  const std::uint64_t before = sim::state_hash(scene.world);
  ++scene.pool(0).at<sim::column::Y>(0).raw;
  EXPECT_NE(sim::state_hash(scene.world), before);
}

}  // namespace
}  // namespace volley::test
