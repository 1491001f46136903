// What a game may do within its pools' default caps and `max_players` ends no match.
#include <boost/json/parse.hpp>

#include "server/content/game_folder.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Scale = Scripted;

TEST_F(Scale, WaveOfScriptedEnemiesCostsTheGameNoInstructions) {
  load({{"imp.lua", "return {}"}, {"more.toml", R"(
    scripts.instructions_per_tick = 10000
    enemies.imp = { move = "stand", radius = 1, health = 1, max = 10000, script = "imp.lua" }
    waves = [{ enemies.imp = 10000 }])"}});
  step({.joins = {{}}});
  run(3);
  EXPECT_EQ(failure(), "");
  EXPECT_EQ(pool_of(world(), "imp").size(), 10'000U);
}

TEST_F(Scale, LoopOverAllThatTheDefaultPoolsHoldFitsInATick) {
  start_with(R"(local function fill()
      for _ = 1, 10 do world.fire({ bullet = "mote", x = 500, y = 500, pellets = 250, spread = 360 }) end
    end
    timers.every(0, fill)
    timers.after(0.5, function()
      local count, sum = 0, 0
      for _, bullet in ipairs(world.all("bullet")) do
        if bullet.alive and bullet.kind == "mote" then count, sum = count + 1, sum + bullet.x + bullet.y end
      end
      print(count)
    end))",
             {{"more.toml", "bullets.mote = { lifetime = 9, radius = 1, damage = 0 }"}});
  run(31);
  ASSERT_GE(world().bullet_group.active, world().game.enemy_bullet_pool.hard_cap);
  EXPECT_THAT(printed(), ElementsAre(std::to_string(world().bullet_group.active)));
}

TEST(LargeRoom, ArenaEndsWithAScoreboardOf128Players) {
  const TemporaryFolder folder;
  std::filesystem::copy(VOLLEY_SOURCE_DIR "/server/games/arena", folder.path());
  folder.put("game.toml",
             replaced(read_file(folder.path("game.toml")), "max_players = 8", "max_players = 128"));
  script::Match match(std::make_shared<content::Game>(content::load_game(folder.path(), {})), 1,
                      R"({"seconds": 1})");
  sim::TickInput input;
  for (int seat = 0; seat < 128; ++seat)
    input.joins.push_back({.seat = static_cast<Seat>(seat), .name = std::string(64, '"')});
  match.step(input);
  for (int tick = 0; tick < 60; ++tick) match.step({});
  ASSERT_EQ(match.output().failure, std::nullopt);
  EXPECT_EQ(boost::json::parse(match.output().result.value()).at("players").as_array().size(),
            128U);
}

TEST(LargeRoom, MessageValueAndResultOf64KiBArriveOverAPoorLink) {
  Match match(scripted_game({{"rules.lua", R"(events.on("message", function()
    local text = ("x"):rep(65534)
    assert(not pcall(game.send, "more", text .. "x"))
    game.send("message", text)
    game.publish("value", text)
    game.finish(text)
  end))"}}));
  match.network.conditions = poor_link;
  Listener ada(match, "Ada");
  ada.say("go");
  const std::string json = '"' + std::string(65534, 'x') + '"';
  const std::vector<Said> expected{{Said::Kind::game, "message", json},
                                   {Said::Kind::value, "value", json},
                                   {Said::Kind::result, "", json}};
  EXPECT_TRUE(ada.listen(1200) == expected);
  EXPECT_EQ(ada.session_client.ending(), client::Ending::match_over);
}

TEST(LargeRoom, MessagesOverATicksAllowanceWaitTheirTurnAndKeepTheirOrder) {
  Match match(scripted_game({{"rules.lua", R"(events.on("message", function(player)
    for at = 1, 10000 do
      if at % 2 == 0 then game.send("damage", at) else player:send("damage", at) end
    end
  end))"}}));
  match.network.conditions = poor_link;
  Listener ada(match, "Ada");
  ada.say("go");
  const std::vector<Said> heard = ada.listen(1800);
  ASSERT_EQ(heard.size(), 10'000U);
  for (std::size_t at = 0; at < heard.size(); ++at)
    ASSERT_EQ(heard[at], (Said{Said::Kind::game, "damage", std::to_string(at + 1)}));
  EXPECT_EQ(ada.session_client.sockets_opened(), 1);
}

TEST(LargeRoom, MessageThatWaitedDoesNotGoToTheNextPlayerInThatSeat) {
  Match match(scripted_game({{"rules.lua", R"(events.on("message", function(player)
    for _ = 1, 30 do game.send("lore", ("x"):rep(60000)) end
    player:send("secret", player.name)
    game.send("end")
  end))"}}));
  const Listener grace(match, "Grace");
  const Listener ada(match, "Ada");
  ada.say("go");
  ada.session_client.session.leave(match.network.now().steady);
  match.run(30);
  Listener next(match, "Edith");
  ASSERT_EQ(next.session_client.replica().game().own_seat, 1);
  const std::vector<Said> heard = next.listen(2400);
  ASSERT_FALSE(heard.empty());
  EXPECT_EQ(heard.back().name, "end");
  EXPECT_EQ(std::ranges::count(heard, "secret", &Said::name), 0);
}

content::Game game_with_most_walls() {
  std::vector<Box> walls;
  for (int at = 0; at < 8192; ++at) {
    const int left = at % 128 * 200 + at % 7;
    const int top = at / 128 * 200 + at % 11;
    walls.push_back(wall(left, top, left + 20, top + 20));
  }
  content::Game game = duel();
  game.arena = Arena(Vec::units(26'000, 13'000), walls);
  return game;
}

TEST(LargeMap, LoadsForEveryClientOnASlowLinkThatLosesAFifth) {
  const content::Game game = game_with_most_walls();
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Match match(game, seed);
    match.network.conditions = {.loss_percent = 20, .delay = 200ms};
    for (int bot = 0; bot < 8; ++bot) match.add_bot();
    const auto is_playing = [](const Match::Member& member) { return member.client.playing(); };
    EXPECT_TRUE(
        match.run_until([&] { return std::ranges::all_of(match.members, is_playing); }, 60s));
  }
}

}  // namespace
}  // namespace volley::test
