// The example backend, its game and a real player, from signing in to the next match.
#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

constexpr const char* example_program = VOLLEY_SOURCE_DIR "/server/example_backend/backend.py";
constexpr const char* example_game = VOLLEY_SOURCE_DIR "/server/example_backend/game";

class ExampleBackend {
 public:
  ExampleBackend(const std::string& key_file, const std::string& database, Words arguments)
      : process_("/usr/bin/env", with_usual(std::move(arguments), key_file, database)) {
    if (!eventually([&] { return process_.out().ends_with('\n'); }))
      throw std::runtime_error(process_.err());
    address = address_after(process_.out(), "http://");
  }

  [[nodiscard]] Reply post(const std::string& path, const std::string& json) const {
    const client::HttpResult result =
        client::HttpClient(client::Url::parse(platform::to_string(address)).value())
            .fetch({.path = path, .json = json});
    return {static_cast<int>(result.status), boost::json::parse(result.body)};
  }

  link::Address address;

 private:
  static Words with_usual(Words words, const std::string& key_file, const std::string& database) {
    words.insert(words.begin(), {"python3", example_program, "--api-key-file", key_file,
                                 "--database", database, "--port", "0"});
    return words;
  }

  Process process_;
};

// Plays until the rules have told of at least that much gold, and returns how much.
std::int64_t gold_after(UdpPlayer& player, std::int64_t least) {
  std::int64_t gold = -1;
  int polls = 0;
  EXPECT_TRUE(player.play_until([&] {
    player.session().set_intent({.aim = Angle::degrees(++polls), .buttons = fire_button});
    for (const client::Message& message : player.session().messages())
      gold = boost::json::parse(message.value).at("gold").as_int64();
    return gold >= least;
  }));
  return gold;
}

TEST(ExampleBackend, CarriesGoldFromOneMatchToTheNext) {
  const TemporaryFolder folder;
  const std::string key_file = folder.write("api.key", Backend::api_key);
  // Two on one database, since the server and a backend each need the other's port as they start.
  const ExampleBackend bank(key_file, folder.path("db"), {});
  const Backend volley({"--game", example_game, "--results", folder.path("results"), "--report-url",
                        "http://" + platform::to_string(bank.address) + "/reports"});
  const ExampleBackend front(key_file, folder.path("db"),
                             {"--volley", "http://" + volley.server.url().authority()});
  const auto sign_in = [&](const std::string& password) {
    return front.post("/sign-in", R"({"name": "Ada", "password": ")" + password + "\"}");
  };
  const std::string session = R"({"session": ")" + sign_in("secret").text("session") + "\"}";
  EXPECT_EQ(sign_in("guess").status, 401);
  EXPECT_EQ(bank.post("/reports", R"({"type": "report"})").status, 401);

  UdpPlayer first(front.post("/play", session).text("token"));
  const std::int64_t seen = gold_after(first, 2);
  first.leave();
  ASSERT_TRUE(volley.server.reaches("volley_reports_delivered_total", 1));
  const std::int64_t banked = sign_in("secret").body.at("gold").as_int64();
  EXPECT_GE(banked, seen);

  UdpPlayer second(front.post("/play", session).text("token"));
  EXPECT_EQ(gold_after(second, 0), banked);
}

TEST(ExampleBackend, ItsGameIsSimulatedWithAProfileAndWarnedOfWithout) {
  const auto output_with = [](Words flags) {
    flags.insert(flags.begin(), {"simulate", example_game, "--seconds", "5", "--json"});
    Process simulation(server_program(), std::move(flags));
    EXPECT_EQ(simulation.exit_code(), 0) << simulation.err();
    return simulation.out();
  };
  EXPECT_THAT(output_with({}), testing::HasSubstr("the rules kick players"));
  EXPECT_THAT(output_with({"--profile", R"({"account": "a", "gold": 0})"}),
              testing::HasSubstr(R"("warnings":[])"));
}

TEST(ExampleBackend, ItsGamePassesItsOwnTests) {
  Process tests(server_program(), {"test", example_game});
  EXPECT_EQ(tests.exit_code(), 0) << tests.out() << tests.err();
  EXPECT_THAT(tests.out(), testing::HasSubstr("2 passed"));
}

}  // namespace
}  // namespace volley::test
