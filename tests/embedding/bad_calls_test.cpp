// Whatever the host program or the server does wrong, the host gets an error and lives.
#include <random>

#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "tests/embedding/rig.hpp"

namespace volley::test {
namespace {

using testing::Each;
using testing::HasSubstr;

class CBadCalls : public testing::Test {
 protected:
  /// The library's words, if the result is the one expected.
  [[nodiscard]] std::string words(volley_result result,
                                  volley_result expected = VOLLEY_BAD_ARGUMENT) const {
    return result == expected ? volley_error(client) : "result " + std::to_string(result);
  }
  [[nodiscard]] std::string join_error(volley_join_options options) const {
    return words(volley_join(client, &options, sizeof options));
  }

  Rig rig;
  volley_client* client = rig.client.get();
  std::size_t count = 0;
};

TEST_F(CBadCalls, EveryFunctionRefusesANullClient) {
  const volley_join_options options{.url = "http://127.0.0.1:1"};
  const volley_input input{};
  volley_status status{};
  volley_game game{};
  EXPECT_THAT(
      (std::array{volley_join(nullptr, &options, sizeof options), volley_connect(nullptr, "", 0),
                  volley_renew_token(nullptr, "", 0), volley_leave(nullptr),
                  volley_impair(nullptr, 0, 0, 0), volley_set_input(nullptr, &input, sizeof input),
                  volley_update(nullptr, 0), volley_send(nullptr, "a", "1"),
                  volley_watch_pool(nullptr, 1), volley_get_status(nullptr, &status, sizeof status),
                  volley_get_game(nullptr, &game, sizeof game),
                  volley_get_walls(nullptr, nullptr, 4, 0, &count),
                  volley_get_kinds(nullptr, VOLLEY_ENEMY, nullptr, 4, 0, &count),
                  volley_get_bullets(nullptr, nullptr, 4, 0, &count),
                  volley_get_enemies(nullptr, nullptr, 4, 0, &count),
                  volley_get_pickups(nullptr, nullptr, 4, 0, &count),
                  volley_get_players(nullptr, nullptr, 4, 0, &count),
                  volley_get_values(nullptr, nullptr, 4, 0, &count),
                  volley_get_events(nullptr, nullptr, 4, 0, &count)}),
      Each(VOLLEY_BAD_ARGUMENT));
  EXPECT_STREQ(volley_error(nullptr), "the client is null");
  volley_destroy(nullptr);
}

TEST_F(CBadCalls, NullPointersAndImpossibleSizesAreNamed) {
  rig.connect();
  volley_player player{};
  EXPECT_THAT(words(volley_get_players(client, nullptr, sizeof player, 1, &count)),
              HasSubstr("array is null"));
  EXPECT_THAT(words(volley_get_players(client, &player, sizeof player, 1, nullptr)),
              HasSubstr("count is null"));
  for (const std::size_t size : {std::size_t{0}, std::size_t{7}, SIZE_MAX - 3})
    EXPECT_THAT(words(volley_get_players(client, &player, size, 1, &count)), HasSubstr("sizeof"));
  EXPECT_THAT(words(volley_get_kinds(client, 9, nullptr, 8, 0, &count)), HasSubstr("category"));
  EXPECT_THAT(words(volley_get_status(client, nullptr, 8)), HasSubstr("null"));
  EXPECT_THAT(words(volley_set_input(client, nullptr, 8)), HasSubstr("null"));
  EXPECT_THAT(words(volley_get_players(client, nullptr, 8, 0, &count), VOLLEY_SHORT_BUFFER),
              HasSubstr("too short"));
  EXPECT_EQ(count, 1U);
}

TEST_F(CBadCalls, BadJoinOptionsAndTokensStartNothing) {
  const char* url = "http://127.0.0.1:1";
  EXPECT_THAT(join_error({}), HasSubstr("URL is null"));
  EXPECT_THAT(join_error({.url = "https://127.0.0.1:1"}), HasSubstr("volley_connect"));
  EXPECT_THAT(join_error({.url = url, .room = "a\nb"}), HasSubstr("the room must"));
  EXPECT_THAT(join_error({.url = url, .name = "\xff"}), HasSubstr("the name must"));
  EXPECT_THAT(join_error({.url = url, .api_key = "a\r\nb: c"}), HasSubstr("API key"));

  const link::TokenBytes token = rig.token();
  const link::TokenBytes zeros{};
  EXPECT_THAT(words(volley_connect(client, nullptr, 2048)), HasSubstr("token is null"));
  EXPECT_THAT(words(volley_connect(client, zeros.data(), zeros.size())), HasSubstr("no connect"));
  for (const std::size_t size : {std::size_t{0}, token.size() - 1, SIZE_MAX})
    EXPECT_THAT(words(volley_connect(client, token.data(), size)), HasSubstr("no connect token"));
  EXPECT_THAT(words(volley_impair(client, -1, 0, 0)), HasSubstr("latency"));
  EXPECT_THAT(words(volley_impair(client, 0, 0, NAN)), HasSubstr("loss"));
  EXPECT_EQ(rig.status().state, VOLLEY_IDLE);
}

TEST_F(CBadCalls, BadInputsTimesAndMessagesLeaveTheSessionPlaying) {
  rig.connect();
  const auto input_error = [&](volley_input input) {
    return words(volley_set_input(client, &input, sizeof input));
  };
  EXPECT_THAT(input_error({.move_x = NAN}), HasSubstr("not finite"));
  EXPECT_THAT(input_error({.aim = INFINITY}), HasSubstr("not finite"));
  EXPECT_THAT(input_error({.buttons = 256}), HasSubstr("button"));
  rig.set_input({.move_x = 3e38F, .move_y = 3e38F, .aim = -3e38F, .aim_distance = 3e38F});

  EXPECT_THAT(words(volley_update(client, NAN)), HasSubstr("not finite"));
  EXPECT_THAT(words(volley_update(client, rig.now() - 0.01)), HasSubstr("gone back"));
  EXPECT_THAT(words(volley_update(client, -1e300)), HasSubstr("gone back"));
  EXPECT_THAT(words(volley_update(client, 1e300)), HasSubstr("in seconds"));

  EXPECT_THAT(words(volley_send(client, nullptr, "1")), HasSubstr("no name"));
  EXPECT_THAT(words(volley_send(client, "a", nullptr)), HasSubstr("JSON is null"));
  EXPECT_THAT(words(volley_send(client, "a", "hello")), HasSubstr("not JSON"));
  EXPECT_THAT(words(volley_send(client, "a", std::string(4000, '1').c_str())), HasSubstr("3,900"));
  rig.run(60);
  EXPECT_EQ(rig.status().state, VOLLEY_PLAYING);
}

TEST_F(CBadCalls, AFieldFromANewerHeaderIsRefusedOnlyIfItIsSet) {
  struct {
    volley_input known{};
    std::uint32_t later = 0;
  } input;
  EXPECT_EQ(volley_set_input(client, &input.known, sizeof input), VOLLEY_OK);
  input.later = 1;
  EXPECT_THAT(words(volley_set_input(client, &input.known, sizeof input)), HasSubstr("version"));
}

TEST_F(CBadCalls, CallsInTheWrongStateSayWhatToDo) {
  const auto wrong = [&](volley_result result) { return words(result, VOLLEY_WRONG_STATE); };
  volley_game game{};
  EXPECT_THAT(wrong(volley_leave(client)), HasSubstr("no session"));
  EXPECT_THAT(wrong(volley_send(client, "a", "1")), HasSubstr("no session"));
  EXPECT_THAT(wrong(volley_get_game(client, &game, sizeof game)), HasSubstr("no game yet"));
  EXPECT_TRUE(rig.bullets().empty());

  rig.connect();
  const link::TokenBytes token = rig.token();
  EXPECT_THAT(wrong(volley_connect(client, token.data(), token.size())), HasSubstr("volley_leave"));
  EXPECT_THAT(wrong(volley_impair(client, 0.1, 0, 0)), HasSubstr("volley_leave"));
  EXPECT_THAT(wrong(volley_renew_token(client, token.data(), token.size())),
              HasSubstr("wants_token"));

  ASSERT_EQ(volley_leave(client), VOLLEY_OK);
  EXPECT_EQ(rig.status().ending, VOLLEY_ENDING_LEFT);
  EXPECT_THAT(wrong(volley_leave(client)), HasSubstr("no session"));
  rig.run(10);
  rig.connect();
  EXPECT_EQ(rig.status().ending, VOLLEY_ENDING_NONE);
}

TEST_F(CBadCalls, ASnapshotThatCannotBeReadEndsTheSessionWithAReason) {
  rig.connect();
  rig.tamper = [](std::vector<std::uint8_t>& payload) { payload.resize(payload.size() / 2); };
  ASSERT_TRUE(rig.run_until([&] { return rig.status().state == VOLLEY_ENDED; }));
  EXPECT_EQ(rig.status().ending, VOLLEY_ENDING_MALFORMED);
  EXPECT_THAT(rig.status().reason, HasSubstr("cannot read"));
}

// A host indexes its own tables with these.
void expect_kinds_in_range(const Rig& rig) {
  const auto kinds = [&](int category) {
    return std::ssize(list_of<volley_kind>(rig.client, volley_get_kinds, category));
  };
  const auto bullet_kinds = kinds(VOLLEY_BULLET);
  for (const volley_bullet& bullet : rig.bullets()) ASSERT_LT(bullet.kind, bullet_kinds);
  for (const auto& enemy : list_of<volley_entity>(rig.client, volley_get_enemies))
    ASSERT_LT(enemy.kind, kinds(VOLLEY_ENEMY));
  for (const auto& pickup : list_of<volley_entity>(rig.client, volley_get_pickups))
    ASSERT_LT(pickup.kind, kinds(VOLLEY_PICKUP));
  const auto teams = std::max<std::ptrdiff_t>(kinds(VOLLEY_PLAYER), 1);
  for (const volley_player& player : rig.players()) ASSERT_LT(player.team, teams);
}

void expect_events_in_range(const Rig& rig) {
  const auto bullet_kinds =
      std::ssize(list_of<volley_kind>(rig.client, volley_get_kinds, VOLLEY_BULLET));
  volley_game game{};
  volley_get_game(rig.client.get(), &game, sizeof game);
  for (const auto& event : list_of<volley_event>(rig.client, volley_get_events)) {
    const bool is_flash = event.type == VOLLEY_EVENT_BEAM || event.type == VOLLEY_EVENT_BLAST;
    ASSERT_TRUE(!is_flash || event.kind < bullet_kinds);
    ASSERT_LT(std::max(event.seat, event.by_seat), game.seats);
  }
  for (const volley_bullet& bullet : rig.bullets()) ASSERT_LT(bullet.seat, game.seats);
}

TEST(CBadSnapshots, DamageAnywhereIsSurvivedOrEndsTheSession) {
  const char* asked = std::getenv("VOLLEY_DAMAGE_SESSIONS");
  const int sessions = asked != nullptr ? std::stoi(asked) : 150;
  Rig rig(content::load_game(VOLLEY_SOURCE_DIR "/server/games/arsenal", {}));
  for (int bot = 0; bot < 4; ++bot) rig.match.add_bot();
  std::mt19937 random(1);
  int damaged = 0;
  int malformed = 0;
  for (int session = 0; session < sessions; ++session) {
    // Every fifth is damaged from its Welcome on.
    rig.tamper = nullptr;
    const link::TokenBytes token = rig.token();
    ASSERT_EQ(volley_connect(rig.client.get(), token.data(), token.size()), VOLLEY_OK);
    rig.set_input({.move_x = 1, .buttons = VOLLEY_FIRE});
    if (session % 5 != 0) rig.run(30);
    rig.tamper = [&](std::vector<std::uint8_t>& payload) {
      const std::size_t at = random() % payload.size();
      payload[at] ^= static_cast<std::uint8_t>(1 << random() % 8);
      ++damaged;
    };
    for (int tick = 0; tick < 60 && rig.status().state != VOLLEY_ENDED; ++tick) {
      rig.run();
      expect_kinds_in_range(rig);
      expect_events_in_range(rig);
    }
    if (rig.status().ending == VOLLEY_ENDING_MALFORMED) ++malformed;
    volley_leave(rig.client.get());
    rig.run(2);
  }
  EXPECT_GT(malformed, sessions / 2);
  EXPECT_GT(damaged, 2 * malformed) << "most damage should get past the checks, to try the rest";
}

}  // namespace
}  // namespace volley::test
