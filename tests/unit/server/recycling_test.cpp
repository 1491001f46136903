// The first promise: a reused slot cannot be told from a new one.
#include <set>

#include <gmock/gmock.h>

#include "server/sim/collision/hits.hpp"
#include "server/sim/state_hash.hpp"
#include "server/sim/step.hpp"
#include "tests/support/random_arsenal.hpp"

namespace volley::test {
namespace {

class RandomMatch : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomMatch, HasTheSameHashOnEveryTickWhateverThePoolsWarmth) {
  const MatchRecord cold = play_random_match(GetParam(), Warmth::cold);
  EXPECT_GT(std::ranges::min(cold.launches), 5);
  for (const auto& [name, stats] : cold.pools) EXPECT_GT(stats.reused, 0U) << name;

  for (const Warmth warmth : {Warmth::warm, Warmth::never_reused, Warmth::garbage}) {
    const MatchRecord other = play_random_match(GetParam(), warmth);
    const auto differs = std::ranges::mismatch(cold.hashes, other.hashes).in1;
    EXPECT_TRUE(differs == cold.hashes.end())
        << "warmth " << static_cast<int>(warmth) << " shows in tick "
        << differs - cold.hashes.begin() + 1;
    EXPECT_EQ(other.pools.at("player_bullets").reused == 0, warmth == Warmth::never_reused);
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomMatch, testing::Range<std::uint64_t>(1, 7));

// One bullet lives among enemies. Then bullets of a second kind are launched until one has its
// slot. `launches` is how many that takes: it is found with cold pools, and then used for the
// others.
std::vector<std::uint64_t> hashes_of_succession(const content::Game& game, Warmth warmth,
                                                std::string_view first, std::string_view second,
                                                int& launches) {
  Scene scene(game);
  scene.join(0, Vec::units(400, 300));
  for (const int x : {60, 110, 160}) scene.spawn(Vec::units(400 + x, 300), "tower");
  sim::Random garbage;
  std::vector<std::uint64_t> hashes;
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      scene.run();
      hashes.push_back(sim::state_hash(scene.world));
    }
  };

  const sim::BulletRef old = scene.fire(0, 0, first);
  run(25);
  while (scene.pool(0).size() > 0)
    sim::retire_bullet(scene.world, {old.pool, scene.pool(0).handle_at(0)});
  if (warmth == Warmth::garbage) fill_parked_slots_with_garbage(scene.world, garbage);
  if (warmth == Warmth::cold) {
    for (launches = 1; scene.fire(0, 5, second).handle.slot != old.handle.slot;) ++launches;
  } else {
    for (int launch = 0; launch < launches; ++launch) scene.fire(0, 5, second);
  }
  run(25);
  return hashes;
}

TEST(Recycling, EveryBehaviourCanFollowEveryOtherInOneSlot) {
  content::Game game = random_arsenal(1);
  game.waves.clear();
  game.session_pool.hard_cap = game.session_pool.soft_cap;
  game.entities[index_of(game.entities, "tower")].weapons.clear();
  std::vector<content::Game> games;
  games.reserve(all_warmths.size());
  for (const Warmth warmth : all_warmths) games.push_back(with_warmth(game, warmth));
  std::vector<std::string_view> kinds{"plain", "mix0"};
  for (const sim::BehaviourType& type : sim::behaviour_types()) kinds.push_back(type.name);

  for (const std::string_view first : kinds) {
    for (const std::string_view second : kinds) {
      int launches = 0;
      const auto cold = hashes_of_succession(games[0], Warmth::cold, first, second, launches);
      for (std::size_t other = 1; other < games.size(); ++other) {
        ASSERT_EQ(
            hashes_of_succession(games[other], all_warmths.at(other), first, second, launches),
            cold)
            << second << " after " << first << ", warmth " << other;
      }
    }
  }
}

// The known faults of pooled bullets, each after thousands of lives in the same few slots.
class WornPool : public testing::Test {
 protected:
  // A gun of a thousand shots a second fires at a crowd, which is then taken away.
  Scene& wear_out(std::string_view bullet) {
    Scene& scene = scene_.emplace(
        range_game("enemies.sponge = { move = 'stand', radius = 16, health = 65535 }\n"
                   "weapons.gun.at_cap = 'retire_oldest'\n"
                   "[bullets.shot]\ndamage = 1\nradius = 4\nlifetime = 2\n" +
                       std::string(bullet),
                   "1000"));
    scene.join(0, ship);
    std::vector<sim::EntityRef> crowd;
    for (int degrees = 0; degrees < 360; degrees += 45) {
      crowd.push_back(
          scene.spawn(ship + polar(Fixed::units(80), Angle::degrees(degrees)), "sponge"));
    }
    for (int tick = 0; tick < 300; ++tick)
      scene.act(0, {.aim = Angle::degrees(tick * 7), .buttons = fire_button});
    scene.act(0, {});
    while (scene.pool(0).size() > 0)
      sim::retire_bullet(scene.world, {scene.player(0).pool, scene.pool(0).handle_at(0)});
    scene.run(30);

    EXPECT_GT(scene.pool(0).stats().reused, 4000U);
    EXPECT_LT(scene.entity(crowd[0]).health(), 65535);
    veteran = crowd[0];
    for (std::size_t at = 1; at < crowd.size(); ++at) sim::release_entity(scene.world, crowd[at]);
    return scene;
  }

  const Vec ship = Vec::units(1000, 1000);
  sim::EntityRef veteran;  // The one that is left, 80 units to the right of the ship.

 private:
  std::optional<Scene> scene_;
};

TEST_F(WornPool, SwordHasFreshCooldownsAndHitsNormally) {
  Scene& scene = wear_out("orbit = { distance = 80, turn_rate = 360, cooldown = 60 }");
  EXPECT_GT(scene.world.hit_sets.stats().reused, 1000U);
  EXPECT_EQ(scene.world.hit_sets.size(), 0U);
  const int before = scene.entity(veteran).health();
  scene.fire(0, -30);
  scene.run(119);
  EXPECT_EQ(scene.entity(veteran).health(), before - 1);
}

TEST_F(WornPool, SwordsFirstSweepIsOneTickOfRotationAndSparesWhatIsBehind) {
  // At 30 degrees a tick and 400 units out, a dummy and the sword are together 2.9 degrees wide.
  Scene& scene = wear_out("orbit = { distance = 400, blade = 400, turn_rate = 1800 }");
  std::map<int, sim::EntityRef> dummies;
  for (const int degrees : {86, 90, 105, 120, 124, 180, 270}) {
    dummies[degrees] = scene.spawn(ship + polar(Fixed::units(400), Angle::degrees(degrees)));
  }
  scene.fire(0, 90);
  scene.run();
  for (const auto& [degrees, dummy] : dummies) {
    EXPECT_EQ(scene.damage_to(dummy), degrees >= 90 && degrees <= 120 ? 1 : 0) << degrees;
  }
}

TEST_F(WornPool, ChainStillJumpsAndDamages) {
  Scene& scene = wear_out("speed = 900\nchain = { jumps = 2, range = 100 }");
  EXPECT_GT(scene.world.chains.stats().reused, 1000U);
  const int before = scene.entity(veteran).health();
  const std::array dummies{scene.spawn(ship + Vec::units(80, 90)),
                           scene.spawn(ship + Vec::units(80, 180))};
  scene.fire(0, 0);
  scene.run(30);
  EXPECT_EQ(scene.entity(veteran).health(), before - 1);
  for (const sim::EntityRef& dummy : dummies) EXPECT_EQ(scene.damage_to(dummy), 1);
}

TEST_F(WornPool, ZoneTouchesNoParkedEnemyAndExaminesNoneFarAway) {
  struct Tally : sim::Rules {
    std::optional<sim::Health> on_hit(sim::World& /*world*/, const sim::Hit& hit) override {
      targets.push_back(hit.target);
      return hit.damage;
    }
    std::vector<sim::EntityRef> targets;
  } tally;
  Scene& scene = wear_out("zone = { interval = 0.01 }\nphases = [{ at = 0.01, radius = 100 }]");
  ASSERT_EQ(scene.world.entities[veteran.kind]->stats().parked, 7U);
  scene.fire(0, 0);
  scene.run();
  scene.rules = &tally;

  const auto examined_for_the_zone = [&] {
    const std::uint64_t before = scene.world.targets.examined();
    sim::strike_area(scene.world, tally,
                     sim::copy_of(scene.world, {scene.player(0).pool, scene.pool(0).handle_at(0)},
                                  scene.pool(0).cursor(0)),
                     Fixed::units(100), 1);
    return scene.world.targets.examined() - before;
  };
  const std::uint64_t alone = examined_for_the_zone();
  for (int far = 0; far < 2000; ++far) scene.spawn(Vec::units(20 + far, 1500 + far % 500));
  scene.run(10);
  EXPECT_EQ(alone, 1U);
  EXPECT_EQ(examined_for_the_zone(), alone);
  EXPECT_EQ(tally.targets, std::vector(12, veteran));
}

TEST(Recycling, HomingBulletDoesNotFollowTheNewcomerInItsTargetsSlot) {
  Scene scene(
      range_game("bullets.shot = { speed = 60, lifetime = 9, radius = 4, damage = 1, homing = { "
                 "range = 400 } }"));
  scene.join(0, Vec::units(1000, 1000));
  const sim::EntityRef target = scene.spawn(Vec::units(1300, 1000));
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(10);
  ASSERT_EQ(sim::find_behaviour_state(scene.world, bullet)->target, target);

  sim::release_entity(scene.world, target);
  const sim::EntityRef newcomer = scene.spawn(Vec::units(1000, 100));
  ASSERT_EQ(newcomer.handle.slot, target.handle.slot);
  scene.run(90);
  EXPECT_EQ(scene.position(bullet), Vec::units(1100, 1000));
}

}  // namespace
}  // namespace volley::test
