// What the C API gives an engine to draw.
#include <numbers>

#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "tests/embedding/rig.hpp"
#include "tests/integration/allocation_counter.hpp"

namespace volley::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::StrEq;

constexpr float straight_down = std::numbers::pi_v<float> / 2;

content::Game bundled_arsenal() {
  return content::load_game(VOLLEY_SOURCE_DIR "/server/games/arsenal", {});
}

void stand_at(Rig& rig, int x, int y) {
  rig.match.direct([&](sim::World& world) { place(world, 0, Vec::units(x, y)); });
  rig.run(60);
}

TEST(CFrame, ThePlayerMovesAtOnceAndEndsWhereTheServerHasThem) {
  Rig rig;
  rig.match.network.conditions = far_away;
  rig.connect();
  stand_at(rig, 500, 500);
  rig.set_input({.move_x = 3, .move_y = -4, .aim = -straight_down});
  rig.run(2);
  EXPECT_GT(rig.players().at(0).x, 500);

  rig.run(30);
  rig.set_input({.aim = -straight_down});
  rig.run(60);
  const volley_player player = rig.players().at(0);
  const Vec truth = avatar(rig.match.world(), 0).position();
  EXPECT_NEAR(player.x, truth.x.to_double(), 0.01);
  EXPECT_NEAR(player.y, truth.y.to_double(), 0.01);
  EXPECT_NEAR((player.y - 500) / (player.x - 500), -4.0 / 3, 0.01);
  EXPECT_NEAR(player.angle, 3 * straight_down, 0.001);
  EXPECT_EQ(player.flags, VOLLEY_OWN | VOLLEY_IN_VIEW);
  EXPECT_STREQ(player.name, "Ada");
  EXPECT_NEAR(rig.status().round_trip, 0.15, 0.06);
  EXPECT_GT(rig.status().bytes_per_second, 500);
}

TEST(CFrame, AShotShowsAsPredictedAndThenAsTheServers) {
  Rig rig(range_game("bullets.shot = { speed = 600, lifetime = 2, radius = 4, damage = 1 }"));
  rig.connect();
  stand_at(rig, 500, 200);
  rig.set_input({.aim = straight_down, .buttons = VOLLEY_FIRE});
  rig.run(1);
  EXPECT_THAT(rig.bullets(),
              ElementsAre(Field(&volley_bullet::flags, VOLLEY_OWN | VOLLEY_PREDICTED)));

  rig.run(30);
  ASSERT_THAT(rig.bullets(), ElementsAre(Field(&volley_bullet::flags, VOLLEY_OWN)));
  const volley_bullet bullet = rig.bullets()[0];
  EXPECT_NEAR(bullet.age, 0.5, 0.04);
  EXPECT_NEAR(bullet.x, 500, 0.01);
  EXPECT_NEAR(bullet.y, 200 + 600 * bullet.age, 0.1);
  EXPECT_FLOAT_EQ(bullet.angle, straight_down);
  EXPECT_EQ(bullet.speed, 600);
  EXPECT_EQ(bullet.radius, 4);
  EXPECT_EQ(bullet.seat, 0);

  // A frame between two ticks.
  ASSERT_EQ(volley_update(rig.client.get(), rig.now() + 0.005), VOLLEY_OK);
  EXPECT_NEAR(rig.bullets().at(0).y - bullet.y, 3, 0.2);
}

TEST(CFrame, ALobLandsAtTheAimDistance) {
  Rig rig(range_game(R"(bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 1, )"
                     R"(lob = { height = 100 }, blast = { radius = 50 } })"));
  rig.connect();
  stand_at(rig, 500, 500);
  rig.set_input({.aim_distance = 240, .buttons = VOLLEY_FIRE});
  rig.run(31);
  EXPECT_EQ(rig.bullets().at(0).movement, VOLLEY_MOVEMENT_LOB);
  EXPECT_NEAR(rig.bullets().at(0).height, 100, 2);
  ASSERT_TRUE(rig.run_until([&] { return !rig.events_of(VOLLEY_EVENT_BLAST).empty(); }));
  EXPECT_NEAR(rig.events_of(VOLLEY_EVENT_BLAST)[0].x, 740, 2);
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_BLAST)[0].radius, 50);
}

TEST(CFrame, TheGameItsMapAndItsKindsComeFromTheServer) {
  Rig rig(bundled_arsenal());
  rig.connect();
  rig.run(300);
  volley_game game{};
  ASSERT_EQ(volley_get_game(rig.client.get(), &game, sizeof game), VOLLEY_OK);
  EXPECT_STREQ(game.name, "arsenal");
  EXPECT_STREQ(game.room, "room");
  EXPECT_EQ(game.player_health, 200);
  EXPECT_EQ(game.width, rig.match.game.arena.size().x.to_double());

  const auto walls = list_of<volley_wall>(rig.client, volley_get_walls);
  ASSERT_EQ(walls.size(), rig.match.game.arena.walls().size());
  EXPECT_EQ(walls.at(0).y + walls.at(0).height, rig.match.game.arena.walls()[0].high.y.to_double());

  const auto kinds = [&](int category) {
    return list_of<volley_kind>(rig.client, volley_get_kinds, category);
  };
  const auto names = [&](auto get, int category) {
    std::vector<std::string> found;
    for (const volley_entity& entity : list_of<volley_entity>(rig.client, get))
      found.emplace_back(kinds(category).at(entity.kind).name);
    return found;
  };
  EXPECT_THAT(kinds(VOLLEY_PLAYER), ElementsAre(Field(&volley_kind::name, StrEq("crew"))));
  EXPECT_THAT(names(volley_get_enemies, VOLLEY_ENEMY), Contains("grunt"));
  EXPECT_THAT(names(volley_get_pickups, VOLLEY_PICKUP), Contains("shotgun"));
  const volley_kind blaster = kinds(VOLLEY_WEAPON).at(index_of(rig.match.game.weapons, "blaster"));
  EXPECT_STREQ(kinds(VOLLEY_BULLET).at(blaster.bullet).name, "bolt");
}

TEST(CFrame, OnlyWhatCanHurtThePlayerIsHostile) {
  Rig rig(bundled_arsenal());
  rig.connect();
  rig.match.add_bot();
  std::map<int, int> flags_by_seat;
  ASSERT_TRUE(rig.run_until([&] {
    for (const volley_bullet& bullet : rig.bullets()) flags_by_seat[bullet.seat] = bullet.flags;
    return flags_by_seat.contains(1) && flags_by_seat.contains(VOLLEY_NO_SEAT);
  }));
  EXPECT_EQ(flags_by_seat[1], 0);
  EXPECT_EQ(flags_by_seat[VOLLEY_NO_SEAT], VOLLEY_HOSTILE);
}

TEST(CFrame, AnOlderOrNewerStructGetsWhatItHasRoomFor) {
  Rig rig(workload("boss"));
  rig.connect();
  rig.run(60);
  const std::vector<volley_bullet> bullets = rig.bullets();
  ASSERT_GT(bullets.size(), 100U);

  for (const std::size_t size : {2 * sizeof(float), sizeof(volley_bullet) + 8}) {
    std::vector<std::uint8_t> expected;
    for (const volley_bullet& bullet : bullets) {
      std::array<std::uint8_t, 2 * sizeof bullet> padded{};
      std::memcpy(padded.data(), &bullet, sizeof bullet);
      expected.insert(expected.end(), padded.begin(), padded.begin() + size);
    }
    std::vector<std::uint8_t> given(expected.size(), 0xff);
    std::size_t count = 0;
    EXPECT_EQ(volley_get_bullets(rig.client.get(), reinterpret_cast<volley_bullet*>(given.data()),
                                 size, bullets.size(), &count),
              VOLLEY_OK);
    EXPECT_EQ(given, expected);
  }
}

TEST(CFrame, AShortArrayIsFilledAndNotOverrun) {
  Rig rig(workload("boss"));
  rig.connect();
  rig.run(60);
  std::array<volley_bullet, 8> few{};
  std::size_t count = 0;
  EXPECT_EQ(volley_get_bullets(rig.client.get(), few.data(), sizeof few[0], 4, &count),
            VOLLEY_SHORT_BUFFER);
  EXPECT_EQ(count, rig.bullets().size());
  EXPECT_EQ(few[3].id, rig.bullets().at(3).id);
  EXPECT_THAT(std::vector(few.begin() + 4, few.end()), Each(Field(&volley_bullet::radius, 0)));
}

TEST(CFrame, AWarmFrameAllocatesNothing) {
  Rig rig(workload("boss"));
  volley_client* client = rig.client.get();
  volley_watch_pool(client, 1);
  rig.connect();
  const volley_input input{.buttons = VOLLEY_FIRE};
  std::vector<volley_bullet> bullets(8192);
  std::array<volley_event, 64> events{};
  std::array<volley_entity, 4> enemies{};
  std::array<volley_player, 1> players{};
  std::size_t count = 0;
  volley_status status{};
  const auto allocations_over = [&](int frames) {
    std::uint64_t allocations = 0;
    for (; frames > 0; --frames) {
      rig.run_server();
      allocations += allocations_in([&] {
        volley_set_input(client, &input, sizeof input);
        volley_update(client, rig.now());
        volley_get_status(client, &status, sizeof status);
        volley_get_events(client, events.data(), sizeof events[0], events.size(), &count);
        volley_get_enemies(client, enemies.data(), sizeof enemies[0], enemies.size(), &count);
        volley_get_players(client, players.data(), sizeof players[0], players.size(), &count);
        volley_get_bullets(client, bullets.data(), sizeof bullets[0], bullets.size(), &count);
      });
    }
    return allocations;
  };
  ASSERT_GT(allocations_over(1800), 0U) << "the library's allocations are not being counted";
  EXPECT_EQ(allocations_over(600), 0U);
  EXPECT_GT(count, 2000U);
}

TEST(CoarseClock, AsOnWindowsItCostsNoCorrectionAndNoStepBack) {
  constexpr double step_seconds = 1.0 / 64;
  Rig rig;
  rig.connect();
  rig.run(120);
  const auto own = [&] { return rig.players().at(0); };
  const float start = own().x;
  const float way = start < 300 ? 1 : -1;
  rig.set_input({.move_x = way});
  float walked = 0;
  for (int frame = 0; frame < 600; ++frame) {
    rig.run_server();
    ASSERT_EQ(volley_update(rig.client.get(), std::ceil(rig.now() / step_seconds) * step_seconds),
              VOLLEY_OK);
    const float before = std::exchange(walked, (own().x - start) * way);
    ASSERT_GE(walked, before) << frame;
  }
  EXPECT_GT(walked, 100);
  EXPECT_EQ(rig.status().state, VOLLEY_PLAYING);
  EXPECT_EQ(rig.status().corrections + rig.status().reconnections, 0U);
}

}  // namespace
}  // namespace volley::test
