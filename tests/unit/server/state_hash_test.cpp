// What the state hash covers.
#include "server/sim/state_hash.hpp"

#include <set>

#include <boost/pfr/core.hpp>
#include <gmock/gmock.h>

#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "tests/support/match.hpp"
#include "tests/support/random_arsenal.hpp"

namespace volley::test {
namespace {

// Changes each number and flag in a value, one after another, and calls `after` for each.
template <class Value, class After>
void change_each_field(Value& value, const After& after) {
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    value = static_cast<Value>(static_cast<std::uint64_t>(value) ^ 1);
    after();
  } else if constexpr (std::is_same_v<Value, pool::Handle>) {
    change_each_field(value.generation, after);
  } else if constexpr (requires { value.has_value(); }) {
    value = value ? Value() : Value(std::in_place);
    after();
  } else {
    boost::pfr::for_each_field(value, [&](auto& field) { change_each_field(field, after); });
  }
}

TEST(StateHash, SeesEveryFieldOfAPlayerAnEnemyAndABullet) {
  Scene scene(random_arsenal(1));
  scene.join(0, Vec::units(100, 100));
  const sim::Entity enemy = scene.entity(scene.spawn(Vec::units(300, 300), "brute"));
  const sim::BulletRow bullet = sim::find_row(scene.world, scene.fire(0, 0, "homing")).value();
  sim::BulletLife& life = bullet.at<sim::column::Life>();

  std::set hashes{sim::state_hash(scene.world)};
  const auto change = [&](auto&... values) {
    const auto expect_a_new_hash = [&] {
      EXPECT_TRUE(hashes.insert(sim::state_hash(scene.world)).second) << "field " << hashes.size();
    };
    (change_each_field(values, expect_a_new_hash), ...);
  };
  change(scene.player(0), scene.world.waves);
  change(enemy.position(), enemy.velocity(), enemy.aim(), enemy.health(), enemy.allegiance(),
         enemy.get<sim::parts::Walking::State>(), enemy.get<sim::parts::Tactics::State>());
  change(bullet.at<sim::column::Y>(), bullet.at<sim::column::Due>(), life.launch, life.source,
         *life.state);
  EXPECT_GT(hashes.size(), 90U);
}

TEST(StateHash, LeavesOutWhatClientsAreSent) {
  const auto hash_with = [](int tolerance) {
    content::Game game = random_arsenal(1);
    game.network.tolerance = Fixed::units(tolerance);
    Match match(game);
    AllKindsFirer firer(1);
    const Match::Member& member = match.join();
    match.set_rules(firer);
    match.run(600);
    return std::pair(sim::state_hash(match.world()), member.client.payload_bytes());
  };
  const auto [strict_hash, strict_bytes] = hash_with(1);
  const auto [lax_hash, lax_bytes] = hash_with(50);
  EXPECT_EQ(strict_hash, lax_hash);
  EXPECT_GT(strict_bytes, lax_bytes);
}

}  // namespace
}  // namespace volley::test
