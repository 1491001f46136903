// The entity model: what a part gets for being in a kind, and what the presets are made of.
#include <gmock/gmock.h>

#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/touch_damage.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "server/sim/state_hash.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

// A whole part, of which the product knows nothing: it heals one point in every third tick.
class Regeneration : public sim::Part {
 public:
  struct State {
    std::int32_t ticks = 0;
  };

  void add_columns(sim::EntityPool& pool) const override { pool.add_column<State>(); }

  void act(sim::World& /*world*/, sim::EntityPool& pool) const override {
    pool.for_each([](sim::Entity entity) {
      if (++entity.get<State>().ticks % 3 == 0) ++entity.health();
    });
  }
};

content::Game game_with_regeneration() {
  content::Game game = range_game("bullets.shot = { lifetime = 1, radius = 4, damage = 10 }");
  for (sim::EntityKind& kind : game.entities)
    kind.parts.push_back(std::make_shared<Regeneration>());
  return game;
}

TEST(Parts, NewOneRunsForEnemiesAndPlayersAlike) {
  Scene scene(game_with_regeneration());
  const sim::EntityRef dummy = scene.spawn(Vec::units(500, 500));
  scene.join(0, Vec::units(100, 100));
  scene.run(8);
  EXPECT_EQ(scene.entity(dummy).health(), 1003);
  EXPECT_EQ(scene.avatar(0).health(), 103);
}

TEST(Parts, StateMovesWithItsEntityAndStartsAfreshInAReusedSlot) {
  Scene scene(game_with_regeneration());
  const sim::EntityRef first = scene.spawn(Vec::units(500, 500));
  scene.run(4);
  const sim::EntityRef second = scene.spawn(Vec::units(600, 500));
  scene.run(1);
  sim::release_entity(scene.world, first);
  const sim::EntityRef third = scene.spawn(Vec::units(700, 500));
  ASSERT_EQ(third.handle.slot, first.handle.slot);
  EXPECT_FALSE(scene.world.find(first));
  EXPECT_EQ(scene.entity(second).get<Regeneration::State>().ticks, 1);
  EXPECT_EQ(scene.entity(second).position(), Vec::units(600, 500));
  EXPECT_EQ(scene.entity(third).get<Regeneration::State>().ticks, 0);
}

TEST(Parts, StateIsHashedWithoutBeingListedAnywhere) {
  Scene scene(game_with_regeneration());
  const sim::Entity dummy = scene.entity(scene.spawn(Vec::units(500, 500)));
  const std::uint64_t before = sim::state_hash(scene.world);
  ++dummy.get<Regeneration::State>().ticks;
  EXPECT_NE(sim::state_hash(scene.world), before);
}

// Defers in every pass that takes a pool, and logs each pass and each action.
class Deferring : public sim::Part {
 public:
  explicit Deferring(std::string& log) : log_(log) {}

  void move(sim::World& world, sim::EntityPool& pool) const override { note(world, pool, "move"); }
  void sense(sim::World& world, sim::EntityPool& pool) const override {
    note(world, pool, "sense");
  }
  void act(sim::World& world, sim::EntityPool& pool) const override { note(world, pool, "act"); }
  void keep_in_arena(sim::World& world, sim::EntityPool& pool) const override {
    note(world, pool, "keep");
  }
  void resolve(sim::World& world, sim::Rules& /*rules*/,
               const sim::EntityAction& /*action*/) const override {
    EXPECT_FALSE(world.iterations.any_open());
    log_ += "resolve ";
  }

 private:
  void note(sim::World& world, sim::EntityPool& pool, const std::string& pass) const {
    EXPECT_TRUE(world.iterations.any_open()) << pass;
    log_ += pass + " ";
    defer(world, pool[0].ref());
  }

  std::string& log_;
};

TEST(Parts, WhatAnyPassDefersIsResolvedInTheSameTickOutsideEveryLoop) {
  std::string log;
  content::Game game = range_game("bullets.shot = { lifetime = 1, radius = 4, damage = 10 }");
  game.entities[index_of(game.entities, "dummy")].parts.push_back(std::make_shared<Deferring>(log));
  Scene scene(game);
  scene.spawn(Vec::units(500, 500));
  scene.run();
  EXPECT_EQ(log, "move resolve sense resolve act resolve keep resolve ");
}

TEST(Parts, KindHasNoColumnForWhatItDoesNotUse) {
  const Scene scene(range_game(R"(bullets.shot = { lifetime = 1, radius = 4, damage = 10 }
    enemies.thorn = { move = "stand", radius = 8, health = 1, touch_damage = 1 }
    pickups.coin = {})"));
  using Touch = sim::parts::TouchDamage::State;
  EXPECT_NE(pool_of(scene.world, "thorn").find_column<Touch>(), nullptr);
  EXPECT_EQ(pool_of(scene.world, "dummy").find_column<Touch>(), nullptr);
  EXPECT_EQ(pool_of(scene.world, "coin").find_column<sim::PastPlace>(), nullptr);
  EXPECT_EQ(pool_of(scene.world, "coin").find_column<sim::parts::Weapons::State>(), nullptr);
}

TEST(Parts, TeamsAloneDecideWhoIsHurt) {
  content::Game game = range_game(R"(room.teams = ["crew"]
    bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 10 }
    enemies.pet = { move = "stand", radius = 8, health = 1000, touch_damage = 5 })");
  game.entities[index_of(game.entities, "pet")].allegiance = game.allegiance_of(0, 0);
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  const sim::EntityRef pet = scene.spawn(Vec::units(120, 100), "pet");
  const sim::EntityRef dummy = scene.spawn(Vec::units(200, 100));
  scene.fire(0, 0);
  scene.run(20);
  EXPECT_EQ(scene.damage_to(pet), 0);
  EXPECT_EQ(scene.damage_to(dummy), 10);
  EXPECT_EQ(scene.avatar(0).health(), 100);
  EXPECT_EQ(scene.entity(pet).get<sim::parts::Tactics::State>().target, dummy);
}

TEST(Players, EachLifeIsAnotherEntity) {
  Scene scene;
  scene.join(0, Vec::units(100, 100));
  const sim::EntityRef first = scene.player(0).entity;
  sim::hurt_by_rule(scene.world, scene.no_rules, {{.pool = scene.player(0).pool}}, first, 100);
  EXPECT_TRUE(scene.world.find(first));
  EXPECT_FALSE(scene.world.find_in_play(first));
  scene.run(scene.game.player_kind().player.respawn_ticks);
  EXPECT_FALSE(scene.world.find(first));
  EXPECT_EQ(scene.avatar(0).health(), 100);
  scene.leave(0);
  EXPECT_EQ(scene.world.entities.back()->size(), 0U);
}

}  // namespace
}  // namespace volley::test
