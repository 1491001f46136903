// What the bundled dungeon's scripts do that bots never ask for.
#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Dungeon : public testing::Test {
 protected:
  Dungeon() { match.step({.joins = {{.seat = 0}}}); }

  void hold(Buttons buttons, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) match.step({.intents = {{0, {.buttons = buttons}}}});
    ASSERT_EQ(match.output().failure, std::nullopt);
  }
  void press(const std::string& button) {
    hold(static_cast<Buttons>(
             1U << (std::ranges::find(game->buttons, button) - game->buttons.begin())),
         1);
    hold(0, 2);
  }
  void go_to(int x, int y) {
    place(match.world(), 0, Vec::units(x, y));
    hold(0, 10);
  }
  void launch_orb(Vec origin) {
    sim::launch_bullet(match.world(), sim::World::enemy_pool, pool::Cap::hard,
                       {index_of(game->bullets, "orb"), origin, Angle::degrees(180)});
  }
  [[nodiscard]] sim::Entity hero() { return avatar(match.world(), 0); }
  [[nodiscard]] FieldValue& field(std::string_view name) {
    return sim::parts::Fields::of(hero())[index_of(hero().kind().fields, name)];
  }
  [[nodiscard]] std::size_t count(std::string_view kind) {
    return pool_of(match.world(), kind).size();
  }
  [[nodiscard]] std::size_t orbs() {
    return match.world().pools[sim::World::enemy_pool]->bullets.size();
  }

  std::shared_ptr<content::Game> game = std::make_shared<content::Game>(
      content::load_game("dungeon", VOLLEY_SOURCE_DIR "/server/games"));
  script::Match match{game, 1, {}};
};

TEST_F(Dungeon, RoomLocksUntilItIsCleared) {
  EXPECT_EQ(count("bars"), 0U);
  go_to(600, 272);
  EXPECT_EQ(count("bars"), 12U);
  EXPECT_EQ(count("rat"), 4U);
  for (const char* kind : {"rat", "skeleton"}) {
    while (count(kind) > 0)
      sim::release_entity(match.world(), pool_of(match.world(), kind)[0].ref());
  }
  hold(0, 10);
  EXPECT_EQ(count("bars"), 0U);
}

TEST_F(Dungeon, AltarChangesTheClass) {
  EXPECT_EQ(hero().kind().name, "knight");
  go_to(300, 434);
  EXPECT_EQ(hero().kind().name, "wizard");
}

TEST_F(Dungeon, ShopSellsForGold) {
  go_to(1828, 1008);
  press("use");
  EXPECT_EQ(count("turret"), 0U);
  field("gold") = FieldValue(12.0);
  press("use");
  EXPECT_EQ(count("turret"), 1U);
  go_to(1828, 868);
  press("use");
  press("use");
  EXPECT_NE(sim::parts::Weapons::find(hero(), index_of(game->weapons, "shotgun")), nullptr);
  EXPECT_EQ(field("gold").number(), 1);
}

TEST_F(Dungeon, BombCancelsTheOrbsAroundIt) {
  go_to(100, 272);
  launch_orb(Vec::units(300, 272));
  launch_orb(Vec::units(450, 272));
  press("bomb");
  EXPECT_EQ(orbs(), 1U);
  EXPECT_EQ(field("bombs").number(), 1);
}

TEST_F(Dungeon, SwordSendsAnOrbBack) {
  go_to(100, 272);
  launch_orb(Vec::units(200, 272));
  hold(alt_fire_button, 20);
  EXPECT_EQ(orbs(), 0U);
  EXPECT_EQ(sim::player_bullet_stats(match.world()).active, 1U);
}

TEST_F(Dungeon, TrapHurtsWhoeverStaysOnIt) {
  const sim::Entity trap = pool_of(match.world(), "spikes")[0];
  sim::teleport(match.world(), trap, Vec::units(100, 450));
  go_to(100, 450);
  EXPECT_EQ(hero().health(), 160);
  hold(0, 120);
  EXPECT_EQ(hero().health(), 140);
}

}  // namespace
}  // namespace volley::test
