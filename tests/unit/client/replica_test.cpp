#include "client_stub/library/replica.hpp"

#include <gtest/gtest.h>

#include "tests/support/picture.hpp"

namespace volley::client {
namespace {

class ReplicaTest : public testing::Test {
 protected:
  void receive(link::Sequence sequence, const wire::Snapshot& snapshot) {
    received.insert(sequence);
    replica.apply(snapshot, sequence, received);
  }
  [[nodiscard]] std::size_t bullets() const { return test::picture_of(replica).bullets.size(); }

  Replica replica{
      {.seats = 2,
       .arena = Arena(Vec::units(2048, 2048)),
       .classes = {{}},
       .bullet_kinds =
           {{.ballistics = {{{.movement = Movement::steered, .speed = Fixed::units(10)}}, 100}}},
       .entity_kinds = {{}}}};
  link::SequenceWindow received;
  Launch launch{.id = {7}, .tick = {10}};
};

TEST_F(ReplicaTest, BulletFliesAndExpiresWithNoFurtherWord) {
  receive(0, {.tick = {10}, .launches = {launch}});
  receive(1, {.tick = {109}});
  EXPECT_EQ(test::picture_of(replica).bullets.at(0).position, Vec::units(990, 0));
  receive(2, {.tick = {110}});
  EXPECT_EQ(bullets(), 0U);
}

TEST_F(ReplicaTest, InAPauseALaterPoseOfTheSameTickHolds) {
  receive(0, {.tick = {10}, .poses = {{.seat = 1}}});
  receive(1, {.tick = {10}, .poses = {{.seat = 1, .position = Vec::units(9, 9)}}});
  EXPECT_EQ(replica.players()[1].track.at({{10}}, replica.game()).position, Vec::units(9, 9));
}

TEST_F(ReplicaTest, DeathThatArrivesBeforeItsLaunchRevivesNothing) {
  receive(1, {.tick = {12}, .deaths = {{launch.id, {12}}}});
  receive(0, {.tick = {10}, .launches = {launch}});
  EXPECT_EQ(bullets(), 0U);
}

TEST_F(ReplicaTest, SnapshotFromBeforeAnyLifeIsIgnored) {
  receive(0, {.tick = {1 << 30}});
  receive(1, {.tick = {10}, .poses = {{.seat = 1}}});
  EXPECT_FALSE(replica.players()[1].pose_tick);
}

TEST_F(ReplicaTest, RepeatsCountOnceAndReviveNothing) {
  receive(0, {.tick = {10}, .launches = {launch}});
  receive(2, {.tick = {14}, .deaths = {{launch.id, {13}}}});
  receive(1, {.tick = {12}, .launches = {launch}});
  receive(3, {.tick = {16}, .deaths = {{launch.id, {13}}}});
  EXPECT_EQ(bullets(), 0U);
  EXPECT_EQ(replica.bullets_seen(), 1U);
  EXPECT_EQ(replica.early_deaths_seen(), 1U);
}

TEST_F(ReplicaTest, NewestCourseWinsInWhateverOrderTheyCome) {
  const auto turn = [&](std::uint32_t tick, int y) {
    const Course course{
        .tick = {tick}, .origin = Vec::units(0, y), .clock = static_cast<std::uint16_t>(tick - 10)};
    return wire::Snapshot{.tick = {tick}, .revisions = {{launch.id, course}}};
  };
  receive(2, turn(30, 300));
  receive(1, turn(20, 200));
  receive(0, {.tick = {10}, .launches = {launch}});
  EXPECT_EQ(test::picture_of(replica).bullets.at(0).position, Vec::units(0, 300));
  EXPECT_EQ(replica.bullets_seen(), 1U);

  receive(4, {.tick = {50}, .deaths = {{launch.id, {50}}}});
  receive(3, turn(40, 400));
  EXPECT_EQ(bullets(), 0U);
}

TEST_F(ReplicaTest, RemovalThatArrivesFirstRevivesNoEnemy) {
  const EntityState enemy{.id = {3}, .tick = {10}};
  receive(1, {.tick = {12}, .removals = {{enemy.id}}});
  receive(0, {.tick = {10}, .entities = {enemy, {.id = {4}, .tick = {10}}}});
  ASSERT_EQ(test::picture_of(replica).entities.size(), 1U);
  EXPECT_EQ(test::picture_of(replica).entities[0].id, EntityId{4});
}

TEST_F(ReplicaTest, FlashThatComesTwiceIsKeptOnceAndThenForgotten) {
  const Flash beam{.tick = {10}, .number = 1};
  receive(0, {.tick = {10}, .flashes = {beam}});
  receive(1, {.tick = {14}, .flashes = {beam, {.tick = {10}}}});
  EXPECT_EQ(replica.flashes().size(), 2U);
  receive(2, {.tick = {200}});
  EXPECT_TRUE(replica.flashes().empty());
}

TEST_F(ReplicaTest, OlderWordOnAPlayerNeverReplacesNewer) {
  receive(1, {.tick = {12}, .poses = {{1, Vec::units(5, 5)}}, .vitals = {{1, true, 50}}});
  receive(0, {.tick = {10}, .poses = {{1, Vec::units(9, 9)}}, .vitals = {{1, true, 90}}});
  EXPECT_EQ(replica.players()[1].pose.position, Vec::units(5, 5));
  EXPECT_EQ(replica.players()[1].vitals.health, 50);
  EXPECT_EQ(replica.tick(), Tick{12});
}

TEST_F(ReplicaTest, TickIsCompleteOnlyOnceEveryDatagramItNeedsHasCome) {
  receive(0, {.tick = {10}, .completes = 1});
  receive(2, {.tick = {14}, .completes = 2});
  EXPECT_EQ(replica.complete_tick(), Tick{10});
  receive(1, {.tick = {12}, .completes = 1});
  EXPECT_EQ(replica.complete_tick(), Tick{14});
  receive(3, {.tick = {16}, .completes = 0});
  EXPECT_EQ(replica.complete_tick(), Tick{14});
}

}  // namespace
}  // namespace volley::client
