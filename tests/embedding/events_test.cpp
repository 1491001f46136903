// What the C API tells an engine has happened.
#include <gmock/gmock.h>

#include "tests/embedding/rig.hpp"

namespace volley::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

/// The player stands at (500, 500), with a dummy at each of these distances to the right.
void set_up_range(Rig& rig, const std::vector<int>& distances) {
  rig.connect();
  rig.match.direct([&](sim::World& world) {
    place(world, 0, Vec::units(500, 500));
    for (const int distance : distances)
      sim::spawn_entity(world, 0, Vec::units(500 + distance, 500));
  });
  rig.run(60);
}

TEST(CEvents, ASessionStartsWithALevelAndTellsOfEachComingAndGoing) {
  Rig rig;
  rig.match.network.conditions = poor_link;
  Match::Member& first = rig.match.join({.room = "room", .name = "Bo"});
  rig.connect();
  rig.run(60);
  first.client.leave(rig.match.network.now().steady);
  rig.run(60);
  rig.match.add(rig.match.token_for({.room = "room", .name = "Cy"}));
  rig.run(180);

  const auto is = [](int type, int seat, const std::string& name) {
    return AllOf(Field(&Rig::Event::type, type), Field(&Rig::Event::seat, seat),
                 Field(&Rig::Event::name_text, name));
  };
  EXPECT_THAT(rig.events,
              ElementsAre(Field(&Rig::Event::type, VOLLEY_EVENT_LEVEL),
                          is(VOLLEY_EVENT_JOINED, 0, "Bo"), is(VOLLEY_EVENT_JOINED, 1, "Ada"),
                          is(VOLLEY_EVENT_LEFT, 0, ""), is(VOLLEY_EVENT_JOINED, 0, "Cy")));
}

TEST(CEvents, EachOccupantOfASeatInOnePauseIsToldOf) {
  Rig rig;
  rig.connect();
  rig.match.direct([](sim::World& world) { world.is_paused = true; });
  for (const char* name : {"Bo", "Cy"}) {
    Match::Member& other = rig.match.add(rig.match.token_for({.room = "room", .name = name}));
    rig.run(60);
    other.client.leave(rig.match.network.now().steady);
    rig.run(30);
  }
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_JOINED).size(), 3U);
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_LEFT).size(), 2U);
}

TEST(CEvents, AnEnemyIsHitAndThenDies) {
  Rig rig(range_game("bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 400 }"));
  set_up_range(rig, {200});
  const volley_entity dummy = list_of<volley_entity>(rig.client, volley_get_enemies).at(0);
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(240);

  const auto is_dummy = AllOf(Field(&Rig::Event::category, VOLLEY_ENEMY),
                              Field(&Rig::Event::id, dummy.id), Field(&Rig::Event::x, 700));
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_HIT),
              AllOf(SizeIs(2), Each(AllOf(is_dummy, Field(&Rig::Event::amount, 400)))));
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_DEATH), ElementsAre(is_dummy));
}

TEST(CEvents, AnEnemyThatLeavesTheViewHasNotDied) {
  Rig rig(range_game(R"(room.view = [600, 600]
                        bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 1 }
                        enemies.zombie = { radius = 16, speed = 20, health = 10 })"));
  set_up_range(rig, {});
  const auto enemies = [&] { return list_of<volley_entity>(rig.client, volley_get_enemies); };
  rig.match.direct([&](sim::World& world) { spawn(world, "zombie", Vec::units(700, 500)); });
  ASSERT_TRUE(rig.run_until([&] { return !enemies().empty(); }));
  rig.match.direct([&](sim::World& world) { place(world, 0, Vec::units(2000, 2000)); });
  ASSERT_TRUE(rig.run_until([&] { return enemies().empty(); }));
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_DEATH), IsEmpty());
}

TEST(CEvents, APlayersDeathNamesTheKiller) {
  Rig rig(range_game("bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 50 }"));
  set_up_range(rig, {});
  rig.match.join();
  rig.match.direct([&](sim::World& world) { place(world, 1, Vec::units(700, 500)); });
  rig.set_input({.buttons = VOLLEY_FIRE});
  ASSERT_TRUE(rig.run_until([&] { return !rig.events_of(VOLLEY_EVENT_DEATH).empty(); }));
  rig.run(6);

  EXPECT_THAT(
      rig.events_of(VOLLEY_EVENT_HIT),
      AllOf(SizeIs(2), Each(AllOf(Field(&Rig::Event::seat, 1), Field(&Rig::Event::amount, 50)))));
  EXPECT_THAT(
      rig.events_of(VOLLEY_EVENT_DEATH),
      ElementsAre(AllOf(Field(&Rig::Event::category, VOLLEY_PLAYER), Field(&Rig::Event::seat, 1),
                        Field(&Rig::Event::by_seat, 0), Field(&Rig::Event::x, 700))));
  EXPECT_EQ(rig.players().at(0).kills, 1);
  EXPECT_EQ(rig.players().at(1).flags, VOLLEY_HOSTILE | VOLLEY_IN_VIEW);
}

TEST(CEvents, EachBeamIsToldOnceThroughLossAndDuplication) {
  Rig rig(range_game(R"(bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 1, )"
                     R"(chain = { jumps = 1, range = 200 } })"));
  set_up_range(rig, {200, 300});
  rig.match.network.conditions = {.loss_percent = 20, .duplicate_percent = 20, .jitter = 60ms};
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(600);
  rig.set_input({});
  rig.run(180);

  const int jumps = 1000 - list_of<volley_entity>(rig.client, volley_get_enemies).at(1).health;
  EXPECT_GT(jumps, 5);
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_BEAM),
              AllOf(SizeIs(jumps), Each(Field(&Rig::Event::to_x, 800))));
}

TEST(CEvents, AShotAtTheCapIsRefusedAndShowsInThePool) {
  Rig rig(range_game(R"(pools.session = { hard_cap = 3, soft_cap = 5 }
                        bullets.shot = { speed = 10, lifetime = 9, radius = 4, damage = 1 })",
                     "10"));
  ASSERT_EQ(volley_watch_pool(rig.client.get(), 1), VOLLEY_OK);
  set_up_range(rig, {});
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(60);
  rig.set_input({});
  rig.run(60);

  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_SHOT), SizeIs(10));
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_SHOT_REFUSED),
              AllOf(SizeIs(7), Each(Field(&Rig::Event::reason, VOLLEY_REFUSAL_CAP))));
  const volley_status status = rig.status();
  EXPECT_EQ(status.has_pool, 1);
  EXPECT_THAT((std::array{status.pool_active, status.pool_parked, status.pool_hard_cap,
                          status.pool_soft_cap, status.pool_refused}),
              ElementsAre(3, 2, 3, 5, 7));
}

TEST(CEvents, ANewTokenRegainsTheSeatAndStartsALevel) {
  Rig rig;
  rig.connect();
  rig.is_cut_off = true;
  ASSERT_TRUE(rig.run_until([&] { return rig.status().wants_token != 0; }));
  EXPECT_EQ(rig.status().state, VOLLEY_RECONNECTING);
  EXPECT_EQ(volley_send(rig.client.get(), "hello", "1"), VOLLEY_WRONG_STATE);
  rig.run(360);

  rig.is_cut_off = false;
  const std::string token = link::to_base64(rig.token());
  ASSERT_EQ(volley_renew_token(rig.client.get(), token.data(), token.size()), VOLLEY_OK);
  ASSERT_TRUE(rig.run_until([&] { return rig.status().state == VOLLEY_PLAYING; }));
  EXPECT_EQ(rig.status().reconnections, 1U);
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_LEVEL), SizeIs(2));
  EXPECT_THAT(rig.players(), SizeIs(1));
}

}  // namespace
}  // namespace volley::test
