// Replicated fields, from a script to the clients.
#include "tests/support/match.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Fields = Scripted;

constexpr auto declared = R"(
  enemies.dummy.fields = { angry = false, size = 1.5, pose = ["idle", "run"], title = "nobody" }
  player.fields.gold = { default = 0, to = "owner" })";

TEST_F(Fields, StartAtTheirDefaultsInEachLife) {
  start_with(R"(for _ = 1, 2 do
      local dummy = pool.take("dummy")
      print(dummy.angry, dummy.size, dummy.pose, dummy.title)
      dummy.angry, dummy.size, dummy.pose, dummy.title = true, -7, "run", "Zoë"
      print(dummy.angry, dummy.size, dummy.pose, dummy.title)
      dummy:destroy()
    end)",
             {{"more.toml", declared}});
  const std::string fresh = "false 1.5 idle nobody";
  const std::string set = "true -7 run Zoë";
  EXPECT_THAT(printed(), ElementsAre(fresh, set, fresh, set));
}

TEST_F(Fields, OfAPlayerAreNewAfterADeath) {
  load({{"more.toml", declared}, {"rules.lua", R"(events.on("join", function(player)
      player.gold = 3
      player:hurt(1000)
      print(player.gold)
      player:revive()
      print(player.gold)
    end))"}});
  join(0, Vec::units(100, 100));
  EXPECT_THAT(printed(), ElementsAre("3", "0"));
}

TEST_F(Fields, WrongValueIsAnErrorWithFileAndLine) {
  for (const auto& [assignment, words] :
       std::vector<std::pair<std::string, std::string>>{{"angry = 1", "true or false"},
                                                        {"size = 'big'", "number"},
                                                        {"size = 0/0", "number"},

                                                        {"pose = 'fly'", "idle"},
                                                        {"title = ('x'):rep(65)", "64"},
                                                        {"title = '\\255'", "UTF-8"},
                                                        {"title = {}", "text"}}) {
    start_with("local dummy = pool.take('dummy')\ndummy." + assignment, {{"more.toml", declared}});
    EXPECT_THAT(failure(), testing::AllOf(HasSubstr("rules.lua:2:"),
                                          HasSubstr(assignment.substr(0, assignment.find(' '))),
                                          HasSubstr(words)));
  }
}

content::Game game_with_fields(const std::string& more, const std::string& rules) {
  return scripted_game({{"more.toml", declared + ("\n" + more)}, {"rules.lua", rules}});
}

std::string title_on(const Match::Member& member) {
  std::string title = "unseen";
  member.replica().for_each_entity([&](const client::Entity& entity) {
    const FieldValue* value = member.replica().fields().find(wire::FieldKey::of(entity.id, 3));
    title = value != nullptr ? value->bytes() : "default";
  });
  return title;
}

TEST(FieldsOnTheWire, CostNothingWhileTheyAreUnchanged) {
  const auto bytes_in_a_second = [](const std::string& handler) {
    Match match(game_with_fields("", R"(events.on("start", function()
      for x = 1, 50 do pool.take("dummy", nil, x * 19, 20) end
      events.on("tick", function() for _, dummy in ipairs(world.all("dummy")) do )" +
                                         handler + " end end) end)"));
    const Match::Member& member = match.join();
    match.run(120);
    const std::uint64_t before = member.client.payload_bytes();
    match.run(60);
    return member.client.payload_bytes() - before;
  };
  EXPECT_EQ(bytes_in_a_second("dummy.title = 'the same'"), bytes_in_a_second(""));
  EXPECT_GT(bytes_in_a_second("dummy.size = game.time()"), bytes_in_a_second("") + 30 * 50 * 8);
}

TEST(FieldsOnTheWire, OnlyItsOwnerIsSentAPrivateOne) {
  Match match(game_with_fields(
      "", "events.on('join', function(player) player.gold = 10 + player.seat end)"));
  match.network.conditions = poor_link;
  match.join();
  match.join();
  match.run(120);
  for (const Match::Member& member : match.members) {
    const auto gold_of = [&](int seat) {
      return member.replica().fields().find(wire::FieldKey::of(static_cast<Seat>(seat), 0));
    };
    ASSERT_NE(gold_of(member.seat()), nullptr);
    EXPECT_EQ(gold_of(member.seat())->number(), 10 + member.seat());
    EXPECT_EQ(gold_of(1 - member.seat()), nullptr);
  }
}

TEST(FieldsOnTheWire, ChangeOutOfViewComesWithItsEntityAndToALatecomer) {
  Match match(game_with_fields("room.view = [200, 200]", R"(
    events.on("start", function() pool.take("dummy", nil, 900, 900).title = "first" end)
    events.on("message", function(player, name, place)
      if name == "go" then player:move_to(place, place) else world.all("dummy")[1].title = name end
    end))"));
  match.network.conditions = {.loss_percent = 20, .delay = 20ms};
  Match::Member& member = match.join();
  const auto title_at = [&](Match::Member& viewer, int place) {
    EXPECT_TRUE(viewer.client.send("go", std::to_string(place)));
    match.run(120);
    return title_on(viewer);
  };
  EXPECT_EQ(title_at(member, 850), "first");
  std::ignore = title_at(member, 50);
  ASSERT_TRUE(member.client.send("second", "0"));
  EXPECT_EQ(title_at(member, 50), "unseen");
  EXPECT_EQ(title_at(member, 850), "second");
  EXPECT_EQ(title_at(match.join(), 850), "second");
}

}  // namespace
}  // namespace volley::test
