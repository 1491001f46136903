// Random games whose scripts change the world from inside every handler, played by bots who come
// and go. None may crash or fail, each replica must equal the server, and each replay must agree.
//
// VOLLEY_RANDOM_GAMES=500 plays that many, and VOLLEY_FIRST_RANDOM_GAME says where to start.
#include <set>

#include "server/replay/playback.hpp"
#include "tests/support/auditor.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/setting.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

constexpr auto all_handlers = std::to_array<std::string_view>(
    {"start", "level",     "wave",         "waves_done", "tick",   "closing",  "join",
     "leave", "reconnect", "message",      "death",      "pickup", "custom",   "hit",
     "timer", "tween",     "subscription", "on_spawn",   "update", "on_hit",   "on_despawn",
     "press", "release",   "shot",         "enter",      "exit",   "on_enter", "on_exit"});

std::string random_map(sim::Random& random) {
  std::string map = R"(<map orientation="orthogonal" width="9" height="7" tilewidth="100"
                       tileheight="100"><objectgroup name="walls">)";
  for (int walls = random.between(0, 8); walls > 0; --walls) {
    for (const auto& [key, most] : {std::pair("<object x", 700), std::pair(" y", 500),
                                    std::pair(" width", 150), std::pair(" height", 150)})
      map += key + ("='" + std::to_string(random.between(1, most)) + "'");
    map += "/>";
  }
  return map + "</objectgroup></map>";
}

/// With `interrupts`, its scripts also pause and change levels.
content::Game random_scripted_game(std::uint64_t seed, bool interrupts) {
  sim::Random random{seed};
  const content::Game arsenal = random_arsenal(seed);
  std::string more =
      "scripts.rules = 'rules.lua'\nlevels.cave.arena.map = 'cave.tmx'\n"
      "levels.cave.waves = [{ enemies.tower = 1, until_cleared = false }]\n";
  std::string bullets;
  std::string kinds;
  const auto add_kind = [&](const std::string& table, const std::string& name) {
    kinds += "'" + name + "', ";
    if (random.between(0, 1) == 0) more += table + "." + name + ".script = 'kind.lua'\n";
  };
  for (const sim::BulletKind& kind : arsenal.bullets) {
    bullets += "'" + kind.name + "', ";
    add_kind("bullets", kind.name);
  }
  for (const sim::EntityKind& kind : arsenal.non_player_kinds())
    add_kind(std::array{"enemies", "pickups", "entities"}.at(static_cast<std::size_t>(kind.preset)),
             kind.name);
  std::string odds;
  for (const std::string_view handler : all_handlers)
    odds += std::string(handler) + " = " + std::to_string(random.between(5, 70)) + ", ";

  std::string text =
      replaced(random_arsenal_text(seed), "{ width = 900, height = 700 }", "{ map = 'start.tmx' }");
  if (seed % 4 < 2) text = replaced(text, "repeat_waves = true", "repeat_waves = false");
  return scripted_game(
      {{"game.toml", "include = ['more.toml']\n" + text},
       {"more.toml", more},
       {"start.tmx", random_map(random)},
       {"cave.tmx", random_map(random)},
       {"plan.lua", "return { bullets = {" + bullets + "}, kinds = {" + kinds + "}, odds = {" +
                        odds + "}, interrupts = " + (interrupts ? "true }" : "false }")},
       {"meddler.lua", read_file(VOLLEY_SOURCE_DIR "/tests/unit/scripts/meddler.lua")},
       {"kind.lua", "return require('meddler').kind"},
       {"rules.lua", "require('meddler').follow_events()"}});
}

void come_and_go(Match& match, sim::Random& random) {
  const link::Time now = match.network.now().steady;
  Match::Member& member = match.members[random.next() % match.members.size()];
  switch (random.between(0, 5)) {
    case 0: member.client.leave(now); break;
    case 1: match.session_clients[0].lose_address(); break;
    case 2: std::ignore = member.client.send("poke", "1"); break;
    default:
      if (const host::JoinResult result = match.worker.join(
              {.room = "room", .player = "bot " + std::to_string(match.members.size())});
          const auto* admission = std::get_if<host::Admission>(&result)) {
        match.add(link::read_token(admission->token).value())
            .bot.emplace(static_cast<std::uint32_t>(random.next()), now);
      }
  }
}

/// Adds the handlers that have run to `heard`.
void play_random_game(std::uint64_t seed, std::set<std::string>& heard) {
  const TemporaryFolder replays;
  {
    replay::DiskWriter disk_writer;
    const bool interrupts = seed % 2 == 0;
    Match match(random_scripted_game(seed, interrupts), seed,
                {.storage = {&disk_writer, replays.path()}});
    match.network.conditions = {5, 5, 30ms, 30ms};
    match.add_bot();
    match.add_session_client({.room = "room", .player = "roamer"});
    // The auditor knows one world a tick, and a pause has several.
    const auto auditor = interrupts ? std::nullopt : std::optional<Auditor>(match);
    sim::Random random{seed};
    for (int tick = 0; tick < 600; ++tick) {
      match.run();
      ASSERT_NE(match.worker.lobby().find("room"), nullptr);
      if (tick % 20 == 0) come_and_go(match, random);
    }
    host::Room& room = *match.worker.lobby().find("room");
    room.close(fb::Farewell::RoomClosed);
    const script::RulesOutput& output = room.match().output();
    ASSERT_EQ(output.failure, std::nullopt);
    ASSERT_TRUE(output.result);
    if (auditor) {
      EXPECT_THAT(auditor->findings().mismatches, IsEmpty());
    }
    for (const auto& [name, value] : output.values) heard.insert(name);
  }
  std::ostringstream said;
  const auto file = std::filesystem::directory_iterator(replays.path())->path();
  EXPECT_EQ(replay::play_back(file, false, said), replay::Verdict::confirmed) << said.str();
}

TEST(RandomGames, NeitherCrashNorFailAndTheirReplaysAgree) {
  constexpr std::uint64_t usual_games = 8;
  const std::uint64_t first = setting("VOLLEY_FIRST_RANDOM_GAME", 1);
  const std::uint64_t games = setting("VOLLEY_RANDOM_GAMES", usual_games);
  std::set<std::string> heard;
  CapturedLog log;
  for (std::uint64_t seed = first; seed < first + games; ++seed) {
    EXPECT_NO_THROW(play_random_game(seed, heard));
    const std::string logged = log.take();
    ASSERT_FALSE(HasFailure()) << logged << "play it again with VOLLEY_FIRST_RANDOM_GAME=" << seed
                               << " VOLLEY_RANDOM_GAMES=1";
  }
  if (games < usual_games) return;
  EXPECT_THAT(heard, testing::IsSupersetOf(all_handlers));
}

}  // namespace
}  // namespace volley::test
