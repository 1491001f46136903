// Scripts in rooms, with production code at both ends of a simulated network.

#include "tests/support/auditor.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

content::Game obedient_game() {
  return scripted_game(
      {{"more.toml", "levels.cave.arena = { width = 300, height = 200 }"}, {"rules.lua", R"(
    local orders = {
      echo = function(player, value) player:send("yours", value) game.send("all", player.name) end,
      publish = function(_, value) game.publish("score", value) end,
      pause = function() game.pause() end,
      resume = function() game.resume() end,
      cave = function() game.change_level("cave") end,
      finish = function(_, value) game.finish(value) end,
      fail = function() error("on purpose") end,
      spin = function() while true do end end,
      spawn = function() pool.take("dummy", nil, 50, 50) pool.take("shot", nil, 80, 20) end,
    }
    events.on("message", function(player, name, value) orders[name](player, value) end)
    events.on("level", function(name) if name == "cave" then game.send("arrived", name) end end))"}});
}

class ScriptedRoom : public testing::Test {
 protected:
  ScriptedRoom() { match.network.conditions = poor_link; }

  Match match{obedient_game()};
  Listener ada{match, "Ada"};
};

TEST(Leaving, AllThatWasAcceptedIsHeardBeforeTheLeave) {
  Match match(scripted_game({{"rules.lua", R"(
    events.on("message", function(player, name) game.send(name, player.name) end)
    events.on("leave", function(player) game.send("left", player.name) end))"}}));
  Listener ada(match, "Ada");
  Listener grace(match, "Grace");
  std::vector<Said> expected;
  // Nearly all that a client queues, which is four times the stream's window.
  for (int count = 0; count < 16; ++count) {
    ada.say(std::to_string(count), '"' + std::string(3800, 'x') + '"');
    expected.push_back({Said::Kind::game, std::to_string(count), R"("Ada")"});
  }
  expected.push_back({Said::Kind::game, "left", R"("Ada")"});
  ada.session_client.session.leave(match.network.now().steady);
  EXPECT_EQ(grace.listen(60), expected);
}

TEST_F(ScriptedRoom, MessagesReachOneClientOrAllOnceAndInOrderThroughLoss) {
  Listener other(match, "Grace");
  std::vector<Said> expected;
  for (int count = 0; count < 30; ++count) {
    ada.say("echo", std::to_string(count));
    expected.insert(expected.end(), {{Said::Kind::game, "yours", std::to_string(count)},
                                     {Said::Kind::game, "all", R"("Ada")"}});
  }
  EXPECT_EQ(ada.listen(120), expected);
  ada.say("echo");
  EXPECT_THAT(other.listen(60), ElementsAre(expected[1]));
}

TEST_F(ScriptedRoom, ValuesReachThoseWhoComeLaterToo) {
  ada.say("publish", "[1,2]");
  EXPECT_THAT(ada.listen(60), ElementsAre(Said{Said::Kind::value, "score", "[1,2]"}));
  Listener late(match, "Grace");
  late.listen(60);
  EXPECT_THAT(late.client().values(), ElementsAre(testing::Pair("score", "[1,2]")));
  ada.say("publish");
  late.listen(60);
  EXPECT_THAT(late.client().values(), IsEmpty());
}

TEST_F(ScriptedRoom, PauseFreezesEveryScreenAndAdmitsPlayersAndPlayGoesOnInStep) {
  match.network.conditions = far_away;
  place(match.world(), 0, Vec::units(20, 500));
  match.run(240);
  ada.session_client.session.set_intent({.throttle = 100, .buttons = fire_button});
  ada.say("pause");
  match.run(60);
  ASSERT_TRUE(ada.client().is_paused());
  const Vec frozen = ada.client().local_player()->screen().own().position;
  const std::uint64_t corrections = ada.client().local_player()->prediction().corrections();
  const Listener late(match, "Grace");
  late.say("spawn");
  match.run(600);
  EXPECT_EQ(ada.client().local_player()->screen().own().position, frozen);
  EXPECT_TRUE(late.client().is_paused());

  late.say("resume");
  match.run(120);
  EXPECT_FALSE(ada.client().is_paused());
  EXPECT_GT(ada.client().local_player()->screen().own().position.x, frozen.x + Fixed::units(100));
  EXPECT_EQ(ada.client().local_player()->prediction().corrections(), corrections);
  EXPECT_EQ(picture_of(late.session_client.replica()).entities.size(), 1U);
}

TEST_F(ScriptedRoom, LevelChangeGivesClientsTheNewMapOnTheSameConnectionAndNoCountGoesDown) {
  ada.session_client.session.set_intent({.buttons = fire_button});
  ada.say("publish", "7");
  ada.say("spawn");
  ada.listen(60);
  const host::Report before = match.report();
  ada.say("cave");
  EXPECT_THAT(ada.listen(120), ElementsAre(Said{Said::Kind::value, "score", "7"},
                                           Said{Said::Kind::game, "arrived", R"("cave")"}));
  EXPECT_EQ(ada.levels, 1);
  EXPECT_EQ(ada.session_client.sockets_opened(), 1);
  EXPECT_EQ(ada.session_client.replica().game().level, "cave");
  EXPECT_EQ(ada.session_client.replica().game().arena.size(), Vec::units(300, 200));
  EXPECT_THAT(picture_of(ada.session_client.replica()).entities, IsEmpty());
  EXPECT_THAT(picture_of(ada.session_client.replica()).bullets, testing::Not(IsEmpty()));

  const host::Report after = match.report();
  EXPECT_GT(after.sessions[0].bullets.taken, before.sessions[0].bullets.taken + 60);
  EXPECT_EQ(after.bullets, after.sessions[0].bullets);
  for (std::size_t at = 0; at < before.pools.size(); ++at)
    EXPECT_EQ(after.pools[at].stats.taken, before.pools[at].stats.taken);
}

TEST_F(ScriptedRoom, ResultReachesTheClientOnceAndThenTheRoomEnds) {
  match.network.conditions.loss_percent = 30;
  ada.say("finish", R"({"won":true})");
  EXPECT_THAT(ada.listen(400), ElementsAre(Said{Said::Kind::result, "", R"({"won":true})"}));
  EXPECT_EQ(ada.session_client.ending(), client::Ending::match_over);
  EXPECT_THAT(match.report().rooms, IsEmpty());
}

TEST_F(ScriptedRoom, ScriptThatThrowsOrSpinsEndsOnlyItsRoomAndItsClientsAreToldWithinASecond) {
  for (const std::string order : {"fail", "spin"}) {
    const Listener doomed(match, "Grace", order);
    doomed.say(order);
    match.run(60);
    EXPECT_EQ(doomed.session_client.ending(), client::Ending::rules_failed);
  }
  ada.say("echo");
  EXPECT_EQ(ada.listen(60).size(), 2U);
  EXPECT_EQ(match.report().rooms.size(), 1U);
}

TEST_F(ScriptedRoom, ClientThatSendsNoJsonOrTooMuchIsDisconnectedAndTheRoomPlaysOn) {
  const Listener garbled(match, "garbled");
  const Listener chatty(match, "chatty");
  EXPECT_FALSE(
      garbled.session_client.session.send("echo", std::string(max_client_json_bytes + 1, '1')));
  garbled.say("echo", "{");
  for (int count = 0; count < 80; ++count) chatty.say("publish");
  match.run(90);
  EXPECT_EQ(garbled.session_client.ending(), client::Ending::protocol_error);
  EXPECT_EQ(chatty.session_client.ending(), client::Ending::too_talkative);
  EXPECT_TRUE(ada.session_client.is_playing());
}

TEST_F(ScriptedRoom, RestartKeepsThePlayersUnlessTheNewGameLacksTheirSeats) {
  const Listener other(match, "Grace");
  ada.say("publish", "7");
  ada.listen(60);
  host::Room& room = *match.worker.lobby().find("room");
  content::Game next = duel();
  next.max_players = 1;
  EXPECT_FALSE(room.restart(std::make_shared<content::Game>(next)));
  next.max_players = 2;
  ASSERT_TRUE(room.restart(std::make_shared<content::Game>(next)));
  ada.listen(90);
  EXPECT_EQ(ada.levels, 1);
  EXPECT_EQ(ada.session_client.replica().game().game, "rooms8");
  EXPECT_EQ(ada.session_client.replica().players()[1].name, "Grace");
  EXPECT_THAT(ada.client().values(), IsEmpty());
  EXPECT_EQ(match.report().players, 2U);
}

TEST_F(ScriptedRoom, ClientThatWatchesItsPoolIsToldOfIt) {
  EXPECT_FALSE(ada.client().pool());
  ada.session_client.session.watch_pool(true);
  ada.session_client.session.set_intent({.buttons = fire_button});
  match.run(90);
  EXPECT_GT(ada.client().pool().value().active, 0U);
  EXPECT_EQ(ada.client().pool().value().hard_cap, 80U);
}

TEST(PausedRoom, TakesPlayersWhoFireAsTheyJoinAndKeepsNoPoolOfThoseWhoLeave) {
  Match match(scripted_game({{"rules.lua", R"(
    events.on("start", game.pause)
    events.on("join", function(player) if player.name == "gunner" then player:fire({ bullet = "shot" }) end end))"}}));
  const Listener host(match, "Ada");
  const Listener firer(match, "gunner");
  for (int visit = 0; visit < 10; ++visit) {
    const Listener guest(match, std::to_string(visit));
    guest.session_client.session.leave(match.network.now().steady);
    match.run(10);
  }
  EXPECT_TRUE(firer.session_client.is_playing());
  EXPECT_EQ(match.report().sessions.size(), 2U);
}

TEST(PausedRoom, ShowsWhatCameIntoViewMeanwhile) {
  Match match(scripted_game({{"more.toml", "room.view = [200, 200]"}, {"rules.lua", R"(
    events.on("start", function() pool.take("coin", nil, 900, 900) end)
    events.on("join", function(player) player:move_to(50, 50) end)
    events.on("message", function(player, name)
      if name == "move" then player:move_to(850, 850) else game[name]() end
    end))"}}));
  const Listener ada(match, "Ada");
  for (const char* order : {"pause", "move", "resume"}) {
    match.run(60);
    EXPECT_EQ(picture_of(ada.session_client.replica()).entities.empty(),
              order != std::string("resume"));
    ada.say(order);
  }
  match.run(60);
  EXPECT_EQ(picture_of(ada.session_client.replica()).entities.size(), 1U);
}

TEST(BusyRoom, NewcomerGetsAsManyValuesAsARoomMayHaveAndOneMoreIsAnError) {
  Match match(scripted_game({{"rules.lua", R"(
    events.on("start", function()
      for at = 1, 68 do game.publish(tostring(at), ("x"):rep(3800)) end
      assert(not pcall(game.publish, "more", ("x"):rep(3800)))
    end))"}}));
  Listener ada(match, "Ada");
  ada.listen(600);
  EXPECT_EQ(ada.client().values().size(), 68U);
  EXPECT_EQ(ada.session_client.sockets_opened(), 1);
}

TEST(BusyRoom, MessagesSentAsALevelLoadsAllArrive) {
  Match match(scripted_game(
      {{"more.toml", "levels.cave.arena = { width = 300, height = 200 }"}, {"rules.lua", R"(
    events.on("message", function() game.change_level("cave") end)
    events.on("level", function(name)
      for _ = 1, name == "cave" and 30 or 0 do game.send("lore", ("x"):rep(3000)) end
    end))"}}));
  Listener ada(match, "Ada");
  ada.say("go");
  EXPECT_EQ(ada.listen(600).size(), 30U);
}

TEST(BusyRoom, ClientThatLeavesRemovalsUnacknowledgedIsDisconnectedInTheEnd) {
  Match match(scripted_game({{"rules.lua", R"(events.on("tick", function()
    local coin = pool.take("coin", nil, 5, 5)
    timers.after(0.1, function() pool.release(coin) end)
  end))"}}));
  const Match::Member& honest = match.join();
  const Match::Member& deaf = match.join();
  // One in 60 keeps it from timing out.
  int sent = 0;
  match.network.tap = [&](const Datagram& datagram) {
    return datagram.to != deaf.socket.address() || ++sent % 60 == 0;
  };
  match.run(25 * 60);
  EXPECT_TRUE(deaf.client.playing());
  match.run(25 * 60);
  EXPECT_FALSE(deaf.client.playing());
  EXPECT_TRUE(honest.client.playing());
}

TEST(ScriptedReplica, EqualsTheServerWhileScriptsMoveStopAndRedirectEverything) {
  const std::string wayward = R"(return { on_spawn = function(self)
    local function meddle()
      local choice = math.random(4)
      if choice == 1 then self:stop() elseif choice == 2 then self:move_to(world.random_point(20))
      else self:set_course(math.random(360), choice == 3 and math.random(400) or nil) end
    end
    if math.random(2) == 1 then meddle() end
    timers.every(0.1 + math.random(), meddle)
    events.on("message", meddle)
  end })";
  Match match(
      scripted_game({{"shot.lua", wayward},
                     {"dummy.lua", wayward},
                     {"coin.lua", wayward},
                     {"more.toml", R"(
    bullets.snake = { speed = 200, lifetime = 3, radius = 4, damage = 1, wave = { amplitude = 9, period = 0.3 }, release_outside = false }
    bullets.seeker = { speed = 200, lifetime = 3, radius = 30, damage = 1, homing = {}, bounce = { times = 2 } }
    bullets.plain = { speed = 333, lifetime = 3, radius = 4, damage = 1 })"},
                     {"rules.lua", R"(events.on("start", function() timers.every(0.2, function()
    for _, kind in ipairs({ "dummy", "coin", "shot", "snake", "seeker" }) do pool.take(kind, nil, world.random_point(20)) end
    world.fire({ bullet = "plain", x = 500, y = 500, pellets = 3 })
    for _, kind in ipairs({ "snake", "seeker", "plain" }) do
      for _, bullet in ipairs(world.all(kind)) do
        if math.random(3) == 1 then bullet:set_course(math.random(360)) end
      end
    end
  end) end))"}}));
  match.network.conditions = {5, 10, 20ms, 40ms};
  for (int bot = 0; bot < 3; ++bot) match.add_bot();
  const Auditor auditor(match);
  for (int turn = 0; turn < 60; ++turn) {
    match.run(20);
    std::ignore = match.members[0].client.send("meddle", "1");
  }
  EXPECT_THAT(auditor.findings().mismatches, IsEmpty());
  for (const Match::Member& member : match.members)
    EXPECT_GT(auditor.findings().audits.at(&member), 100);
}

}  // namespace
}  // namespace volley::test
