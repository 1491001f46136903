// How patterns reach a client that is far away, or that speaks wire version 1.
#include "tests/support/auditor.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

content::Game game_that_repeats(const std::string& code, const std::string& more = "") {
  return scripted_game(
      {{"rules.lua",
        "events.on('join', function(player) player:move_to(20, 20) timers.every(0.7, function() " +
            code + " end) end)"},
       {"more.toml", more}});
}

struct Drawing {
  double worst_error = 0;
  int compared = 0;
};

// Holds each bullet that a screen draws to where the server later has it in that tick.
Drawing watch_screen(Match& match, const Match::Member& member, int ticks) {
  std::map<Tick, std::map<LifeId, Vec>> drawn;
  Drawing drawing;
  for (int tick = 0; tick < ticks; ++tick) {
    match.run();
    const client::Screen screen = member.screen();
    const client::Instant time = screen.own_time();
    screen.for_each_bullet([&](const client::Bullet& bullet) {
      if (!bullet.is_predicted)
        drawn[time.tick][bullet.id] =
            bullet.position - scaled(bullet.step, time.moment, whole_tick);
    });
    const std::map<LifeId, Vec>& shown = drawn[match.world().tick];
    for (const Picture::Bullet& real : picture_of(match.world()).bullets) {
      if (!shown.contains(real.id)) continue;
      drawing.worst_error =
          std::max(drawing.worst_error, distance(shown.at(real.id), real.position));
      ++drawing.compared;
    }
  }
  return drawing;
}

Drawing draw_from_afar(content::Game game, LinkConditions link = far_away) {
  Match match(std::move(game));
  match.network.conditions = link;
  Match::Member& member = match.join();
  member.bot.emplace(1, match.network.now().steady);
  return watch_screen(match, member, 400);
}

TEST(DistantScreen, DrawsTheCurtainExactly) {
  for (const LinkConditions link : {far_away, LinkConditions{.delay = 60ms, .jitter = 30ms}}) {
    const Drawing drawing = draw_from_afar(workload("curtain"), link);
    EXPECT_GT(drawing.compared, 300'000);
    EXPECT_EQ(drawing.worst_error, 0);
  }
}

TEST(DistantScreen, DrawsAStopExactlyOnlyIfItIsAnnounced) {
  const std::string shot = "local shot = pool.take('shot', nil, 200, 300) shot:set_course(0, 400) ";
  EXPECT_GT(draw_from_afar(
                game_that_repeats(
                    shot + "timers.after(0.5, function() if shot.alive then shot:stop() end end)"))
                .worst_error,
            50);
  const Drawing announced =
      draw_from_afar(game_that_repeats(shot + "shot:announce({ after = 0.5, speed = 0 })"));
  EXPECT_GT(announced.compared, 400);
  EXPECT_EQ(announced.worst_error, 0);
}

// Its plans meet phases, bounces and each movement, and are added to in flight.
content::Game game_of_many_plans() {
  return game_that_repeats(R"(
    local function any_change(after)
      local changes = { { speed = 0 }, { speed = math.random(300) }, { turn = math.random(360) }, { angle = 45 },
        { toward = player }, { turn_rate = math.random(-400, 400) } }
      local change = changes[math.random(#changes)]
      change.after = after
      return change
    end
    for _, kind in ipairs({ "shot", "phased", "snake", "seeker" }) do
      world.fire({ bullet = kind, x = 500, y = 500, pellets = 5, spread = 360, speed = 250, speed_per_pellet = 33,
        announce = { any_change(0.5), any_change(0.5 + math.random(0, 2) / 4) } })
    end
    for _, bullet in ipairs(world.all("phased")) do pcall(bullet.announce, bullet, any_change(0.4)) end)",
                           R"(
    bullets.snake = { speed = 99, lifetime = 2, radius = 4, damage = 0, wave = { amplitude = 9, period = 0.4 } }
    bullets.seeker = { speed = 99, lifetime = 2, radius = 4, damage = 0, homing = { range = 2000 } }
    [bullets.phased]
    speed = 300
    lifetime = 3
    radius = 4
    damage = 0
    bounce = { times = 3 }
    phases = [{ at = 0.5, heading = 30, curve = { turn_rate = 77 } }, { at = 1, heading = "aimed" },
              { at = 2, accelerate = { to = 500, over = 0.5 } }])");
}

TEST(Plans, ReachEveryReplicaThroughLossAndLateJoins) {
  for (const int loss : {0, 5, 25}) {
    Match match(game_of_many_plans(), loss);
    match.network.conditions = {loss, 10, 20ms, 40ms};
    match.add_bot();
    match.run(30);
    const Auditor auditor(match);
    for (int latecomer = 0; latecomer < 4; ++latecomer) {
      match.run(170);
      match.add_bot();
    }
    match.run(170);
    EXPECT_THAT(auditor.findings().mismatches, IsEmpty());
    EXPECT_EQ(auditor.findings().audits.size(), 5U);
    EXPECT_GT(auditor.findings().most_bullets, 100U);
  }
}

TEST(Prediction, OwnShotHasItsPatternsAnglesAndSpeeds) {
  Match match(range_game(R"(
    bullets.shot = { speed = 300, lifetime = 1, radius = 4, damage = 1, curve = { turn_rate = 90 } }
    weapons.fan = { bullet = "shot", shots_per_second = 5, pellets = 4, angle = 30, speed_per_pellet = 40, speed_per_shot = 25, speed_shots = 3 })"));
  match.game.player_kind().weapons = {index_of(match.game.weapons, "fan")};
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.place(0, Vec::units(1000, 1000));
  member.client.set_intent({.buttons = fire_button});
  std::multimap<Tick, Vec> predicted;
  int compared = 0;
  for (int tick = 0; tick < 120; ++tick) {
    match.run();
    const client::Instant time = member.screen().own_time();
    member.screen().for_each_bullet([&](const client::Bullet& bullet) {
      if (bullet.is_predicted && bullet.age > 0)
        predicted.emplace(time.tick,
                          bullet.position - scaled(bullet.step, time.moment, whole_tick));
    });
    const Picture real = picture_of(match.world());
    for (auto [at, end] = predicted.equal_range(match.world().tick); at != end; ++at, ++compared)
      ASSERT_GT(std::ranges::count(real.bullets, at->second, &Picture::Bullet::position), 0)
          << tick;
  }
  EXPECT_GT(compared, 200);
}

TEST(ScriptedSteering, IsFollowedWithinTheToleranceForATenthOfTheBytesAndIsExactOnceItCeases) {
  const content::Game game =
      scripted_game({{"shot.lua",
                      "return { update = function(self, seconds) if game.time() < 6 then "
                      "self:set_course(self.angle + 40 * seconds, 150) end end }"},
                     {"rules.lua", R"(events.on("join", function(player)
          player:move_to(20, 20)
          timers.every(0.1, function()
            world.fire({ bullet = "shot", x = 500, y = 500, pellets = 33, spread = 360, angle = game.time() * 31 })
          end)
        end))"}});
  std::map<int, std::uint64_t> bytes;
  for (const std::uint16_t version : {wire::oldest_version, wire::version}) {
    Match match(game);
    match.members_version = version;
    const Match::Member& member = match.join();
    for (int tick = 0; tick < 400; ++tick) {
      match.run();
      Picture world = picture_of(match.world());
      for (Picture::Bullet& bullet : world.bullets) bullet.is_exact = match.world().age_ticks > 361;
      if (version == 1 || !member.is_complete() || member.replica().tick() != match.world().tick)
        continue;
      ASSERT_EQ(first_difference(world, picture_of(member.replica())), "") << tick;
    }
    bytes[version] = member.client.payload_bytes();
  }
  EXPECT_LT(bytes[2] * 10, bytes[1]);
}

TEST(FirstWireVersion, IsTurnedAwayFromAGameWithNewCourses) {
  for (const std::string keys :
       {"curve = { turn_rate = 9 }", "phases = [{ at = 0.5, heading = 9 }]",
        "phases = [{ at = 0.5, heading = 'aimed' }]", "split = { bullet = 'shot', speed = 9 }"}) {
    Match match(
        range_game("bullets.shot = { lifetime = 1, radius = 4, damage = 1, " + keys + " }"));
    match.members_version = 1;
    const Match::Member& old = match.add_bot();
    ASSERT_TRUE(match.run_until([&] { return old.client.ending().has_value(); })) << keys;
    EXPECT_EQ(old.client.ending(), client::Ending::wrong_version);
    EXPECT_EQ(old.client.replica(), nullptr);
  }
}

TEST(FirstWireVersion, IsToldOfAnnouncedChangesAsTheyHappenAndOthersAheadOnceItHasLeft) {
  Match match(game_that_repeats(
      R"(world.fire({ bullet = "shot", x = 500, y = 500, pellets = 9, spread = 360,
    speed = 90, speed_per_pellet = 40,
    announce = { { after = 0.4, speed = 0 }, { after = 0.7, speed = 260, toward = { x = 20, y = 20 } }, { after = 1.1, turn = 70 } } }))"));
  match.network.conditions = poor_link;
  const Match::Member& current = match.join();
  const Auditor auditor(match);
  match.members_version = 1;
  for (int visit = 0; visit < 5; ++visit) {
    match.run(53);
    Match::Member& old = match.join();
    match.run(150);
    EXPECT_EQ(old.client.ending(), std::nullopt);
    EXPECT_GT(auditor.findings().audits.at(&old), 30);
    old.client.leave(match.network.now().steady);
  }
  EXPECT_THAT(auditor.findings().mismatches, IsEmpty());
  match.network.conditions = far_away;
  match.run(200);
  EXPECT_EQ(watch_screen(match, current, 200).worst_error, 0);
}

TEST(FirstWireVersion, PlaysUntilAScriptMakesABulletTurnAndOthersPlayOn) {
  Match match(game_that_repeats(
      "pool.take('shot', nil, 500, 500):announce({ after = 0.5, turn_rate = 9 })"));
  const Match::Member& current = match.join();
  match.members_version = 1;
  const Match::Member& old = match.join();
  const Auditor auditor(match);
  match.run(200);
  EXPECT_EQ(old.client.ending(), client::Ending::wrong_version);
  EXPECT_GT(auditor.findings().audits.at(&current), 90);
  EXPECT_THAT(auditor.findings().mismatches, IsEmpty());
}

}  // namespace
}  // namespace volley::test
