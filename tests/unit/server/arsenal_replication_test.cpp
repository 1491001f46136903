// What clients know of behaviours, enemies and pickups.
#include <gmock/gmock.h>

#include "tests/support/auditor.hpp"
#include "tests/support/random_arsenal.hpp"

namespace volley::test {
namespace {

class ArsenalReplica : public testing::TestWithParam<std::tuple<int, Keys>> {};

TEST_P(ArsenalReplica, IsExactForClosedFormsAndWithinToleranceOtherwise) {
  const auto [loss, keys] = GetParam();
  const auto seed = static_cast<std::uint64_t>(loss);
  Match match(random_arsenal(seed, keys), seed);
  match.network.conditions = {loss, 10, 20ms, 40ms};
  for (int bot = 0; bot < 3; ++bot) match.add_bot();
  AllKindsFirer firer(seed);
  match.set_rules(firer);
  // Each counter crosses its wrap during the match.
  match.world().tick = {UINT32_MAX - 500};
  match.world().next_life = {UINT32_MAX - 2000};
  match.world().last_entity = {UINT32_MAX - 30};
  const Auditor auditor(match);
  const Auditor::Findings& findings = auditor.findings();
  const auto was_joined_in_flight = [&](const sim::BehaviourType& type) {
    // A beam is never in flight.
    return type.name == "beam" || (keys != Keys::all && is_later_behaviour(type.name)) ||
           findings.joined_in_flight.contains(index_of(match.game.bullets, type.name));
  };
  // A kind that lives briefly may take many latecomers to be met by one.
  const auto needs_more = [&] {
    return !std::ranges::all_of(sim::behaviour_types(), was_joined_in_flight);
  };
  for (int latecomer = 0; latecomer < 30 || (latecomer < 300 && needs_more()); ++latecomer) {
    match.run(80);
    // So the room's form changes again and again, with steered bullets in flight.
    match.members_version =
        keys == Keys::of_first_release && latecomer % 6 == 3 ? 1 : wire::version;
    if (latecomer >= 2) match.members[latecomer - 2].client.leave(match.network.now().steady);
    match.add_bot();
  }
  match.run(200);

  EXPECT_THAT(findings.mismatches, testing::IsEmpty());
  EXPECT_GE(findings.audits.size(), 30U);
  for (const sim::BehaviourType& type : sim::behaviour_types())
    EXPECT_TRUE(was_joined_in_flight(type)) << type.name;
}

INSTANTIATE_TEST_SUITE_P(LossPercent, ArsenalReplica,
                         testing::Combine(testing::Values(0, 5, 10, 20),
                                          testing::Values(Keys::of_first_release, Keys::all)));

// The payload of one second, once the latecomer's news is out.
std::uint64_t bytes_in_a_second(Match& match, const Match::Member& member) {
  match.run(20);
  const std::uint64_t before = member.client.payload_bytes();
  match.run(60);
  return member.client.payload_bytes() - before;
}

TEST(ArsenalBytes, ClosedFormsCostNothingInFlightBouncesAndPhasesIncluded) {
  content::Game game = range_game(R"(
    [bullets.shot]
    speed = 900
    lifetime = 3
    radius = 4
    damage = 1
    bounce = { times = 50 }
    phases = [{ at = 0.5, wave = { amplitude = 30, period = 0.3 } }, { at = 0.8, accelerate = { to = 100, over = 1 } },
              { at = 1.1, orbit = { distance = 50 } }])");
  game.arena = Arena(Vec::units(300, 300), {wall(100, 100, 150, 150)});
  Match match(game);
  const Match::Member& member = match.join();
  const std::uint64_t with_no_bullets = bytes_in_a_second(match, member);
  match.direct([](sim::World& world) {
    const sim::Player& player = *world.player(0);
    for (int degrees = 0; degrees < 80; ++degrees) {
      sim::launch_bullet(
          world, player.pool, pool::Cap::hard,
          {0, avatar(world, 0).position(), Angle::degrees(degrees), {player.entity}});
    }
  });
  EXPECT_EQ(bytes_in_a_second(match, member), with_no_bullets);
  EXPECT_EQ(picture_of(member.replica()).bullets.size(), 80U);
}

TEST(ArsenalBytes, ShotIsOneRecordHoweverManyPelletsItHas) {
  const auto bytes_with = [](const std::string& pellets) {
    Match match(
        range_game("bullets.shot = { speed = 60, lifetime = 0.1, radius = 1, damage = 1 }\n"
                   "weapons.gun = { jitter = 3, pellets = " +
                       pellets + " }",
                   "5"));
    Match::Member& member = match.join();
    member.client.set_intent({.buttons = fire_button});
    const std::uint64_t bytes = bytes_in_a_second(match, member);
    EXPECT_GE(member.replica().bullets_seen(), 6 * std::stoul(pellets));
    return bytes;
  };
  EXPECT_EQ(bytes_with("2"), bytes_with("80"));
}

TEST(ArsenalReplication, EveryBeamAndBlastReachesTheClientThroughLoss) {
  Match match(range_game(
      "bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 1, chain = { jumps = 3 }, "
      "blast = { radius = 33 } }",
      "10"));
  Match::Member& member = match.join();
  match.direct([](sim::World& world) {
    place(world, 0, Vec::units(100, 100));
    for (int x = 200; x <= 500; x += 100) sim::spawn_entity(world, 0, Vec::units(x, 100));
  });
  std::vector<Flash> flashes;
  match.after_server_tick = [&] {
    std::ranges::copy(match.world().events.flashes, std::back_inserter(flashes));
  };
  match.network.conditions = {20, 10, 20ms, 40ms};
  member.client.set_intent({.buttons = fire_button});
  match.run(60);
  member.client.set_intent({});
  match.run(60);

  EXPECT_GT(flashes.size(), 30U);
  EXPECT_TRUE(std::ranges::equal(member.replica().flashes(), flashes));
}

TEST(ArsenalReplication, LargestDefinitionsReachTheClient) {
  content::Game game = random_arsenal(1);
  sim::BulletKind largest = game.bullets[index_of(game.bullets, "mix0")];
  largest.name = std::string(64, 'k');
  largest.ballistics.phases.clear();
  for (int phase = 0; phase < max_phases; ++phase) {
    largest.ballistics.phases.push_back(
        {Movement::wave, phase, {1}, {2}, 3, {4}, 5, {6}, {7}, {8}, {9}});
  }
  largest.phases.resize(max_phases);
  game.bullets.resize(max_bullet_kinds, largest);
  std::vector<Box> walls;
  walls.reserve(Walls::max_boxes);
  for (int at = 0; at < static_cast<int>(Walls::max_boxes); ++at) {
    walls.push_back(wall(at % 128 * 4, at / 128 * 4, at % 128 * 4 + 1, at / 128 * 4 + 1));
  }
  game.arena = Arena(game.arena.size(), walls);

  Match match(game);
  match.network.conditions = {5, 0, 50ms, 20ms};
  const client::Definitions& known = match.join().replica().game();
  EXPECT_TRUE(std::ranges::equal(known.arena.walls(), walls));
  EXPECT_EQ(known.bullet_kinds.back().ballistics, largest.ballistics);
  EXPECT_EQ(known.teams, game.teams);
  EXPECT_EQ(known.entity_kinds.size(), game.non_player_kinds().size());
  EXPECT_EQ(known.entity_kinds.back().name, game.non_player_kinds().back().name);
}

}  // namespace
}  // namespace volley::test
