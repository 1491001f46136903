// Profiles and spectators over HTTP, on the real server.
#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

std::string profile_of_bytes(std::size_t bytes) {
  const std::string start = R"({"note":"private)";
  return start + std::string(bytes - start.size() - 2, 'x') + "\"}";
}

std::string profile_of_depth(int depth) {
  return R"({"a":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
}

class ProfileRoutes : public testing::Test {
 protected:
  [[nodiscard]] std::string game() const {
    folder.put("game.toml", read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml"));
    folder.put("rules.lua", R"(events.on("join", function(player)
      game.publish("bytes", player.profile and #(player.profile.note or ""))
      game.report({ players = { { profile = player.profile } } })
    end))");
    return folder.path();
  }
  [[nodiscard]] Reply join(const std::string& profile,
                           const std::string& key = Backend::api_key) const {
    return backend.call("POST /v1/join", R"({"room": "r", "profile": )" + profile + "}", key);
  }
  static std::string bytes_seen_by(UdpPlayer& player) {
    EXPECT_TRUE(player.connects());
    EXPECT_TRUE(player.play_until([&] { return player.client().values().contains("bytes"); }));
    return player.client().values().at("bytes");
  }

  TemporaryFolder folder;
  std::string token_key = folder.write("token.key", std::string(64, 'a'));
  Backend backend{{"--game", game(), "--open-join", "--workers", "2", "--key-file", token_key,
                   "--log-level", "debug", "--web-port", "0"}};
};

TEST_F(ProfileRoutes, LargestReachesTheRulesAndNoLogMetricOrList) {
  UdpPlayer player(join(profile_of_bytes(65536)).text("token"));
  EXPECT_EQ(bytes_seen_by(player), "65525");
  std::string told = backend.server.process.err();
  for (const char* path :
       {"/metrics", "/v1/stats", "/v1/stats?focus=r", "/v1/picture?room=r", "/v1/rooms"})
    told += backend.server.request({.path = path, .bearer = Backend::api_key}).body;
  EXPECT_THAT(told, HasSubstr("are not kept; --results keeps them"));
  EXPECT_THAT(told, testing::Not(HasSubstr("privatex")));
}

TEST_F(ProfileRoutes, DeepestCanBeReportedInAListOfPlayers) {
  UdpPlayer player(join(profile_of_depth(16)).text("token"));
  EXPECT_EQ(bytes_seen_by(player), "0");
  EXPECT_TRUE(player.sees_room_go_on());
}

TEST_F(ProfileRoutes, BadOneGetsItsStatusAndCause) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {profile_of_bytes(65537), 413, "it takes 65537 bytes as JSON, and may take 65536"},
      {profile_of_bytes(300'000), 413, "the body is over 256 KiB"},
      {profile_of_depth(17), 400, "it has 17 levels, and may have 16"},
      {profile_of_depth(5000), 400, "nested too deep"},
      {"[1]", 400, "must be a JSON object"},
      {R"("{}")", 400, "must be a JSON object"}};
  for (const auto& [profile, status, cause] : cases) {
    for (const char* route : {"POST /v1/join", "POST /v1/profiles"}) {
      const Reply reply =
          backend.call(route, R"({"room": "r", "player": "p", "profile": )" + profile + "}");
      EXPECT_EQ(reply.status, status) << cause;
      EXPECT_THAT(reply.text("message"), HasSubstr(cause));
    }
  }
  EXPECT_EQ(backend.server.metric("volley_profiles_waiting"), 0);
}

TEST_F(ProfileRoutes, NeedsTheKeyEvenWhereJoiningIsOpen) {
  EXPECT_EQ(join("{}", "wrong").status, 401);
  EXPECT_EQ(join("null", "wrong").status, 200);
  EXPECT_EQ(backend.call("POST /v1/profiles", "{}", "wrong").status, 401);
  ASSERT_TRUE(backend.logs("browsers play at"));
  const RawSocket web(RawSocket::Kind::tcp,
                      address_after(backend.server.process.err(), "browsers play at http://"));
  EXPECT_THAT(web.exchange("POST /v1/join HTTP/1.1\r\nAuthorization: Bearer open-sesame\r\n"
                           "Content-Length: 14\r\n\r\n{\"profile\":{}}"),
              testing::StartsWith("HTTP/1.1 403"));
}

TEST_F(ProfileRoutes, SetAheadReachesTheWorkerThatItsAnswerNames) {
  ASSERT_EQ(backend.call("POST /v1/rooms").status, 201);
  const Reply set = backend.call("POST /v1/profiles",
                                 R"({"room": "r", "player": "p", "profile": {"note": "abc"}})");
  ASSERT_EQ(set.status, 200);
  EXPECT_NE(set.text("address"), platform::to_string(backend.server.udp));
  Process token(server_program(), {"token", "--key-file", token_key, "--public-address",
                                   set.text("address"), "--room", "r", "--player", "p"});
  ASSERT_EQ(token.exit_code(), 0) << token.err();
  UdpPlayer player(token.out());
  EXPECT_EQ(bytes_seen_by(player), "3");
}

TEST_F(ProfileRoutes, SpectatorNeedsARoomAndAnInvitationAndIsListedAndKicked) {
  const auto watch = [&](const std::string& key) {
    return backend.call("POST /v1/join", R"({"room": "r", "name": "Sam", "spectator": true})", key);
  };
  EXPECT_EQ(backend.call("POST /v1/join", R"({"spectator": true})").status, 400);
  EXPECT_EQ(watch(Backend::api_key).text("error"), "no_such_room");
  ASSERT_EQ(backend.call("POST /v1/rooms", R"({"name": "r", "max_spectators": 1})").status, 201);
  UdpPlayer player(join("null").text("token"));
  ASSERT_TRUE(player.connects());
  EXPECT_EQ(watch("wrong").text("error"), "spectators_not_allowed");
  UdpPlayer spectator(watch(Backend::api_key).text("token"));
  ASSERT_TRUE(spectator.connects());
  EXPECT_EQ(watch(Backend::api_key).text("error"), "room_full");

  ASSERT_TRUE(backend.server.reaches("volley_spectators", 1));
  EXPECT_EQ(backend.server.metric("volley_sessions"), 1);
  const boost::json::value listed =
      backend.call("GET /v1/rooms").body.at_pointer("/rooms/0/spectators/0");
  EXPECT_EQ(listed.at("name"), "Sam");
  const std::string id = std::to_string(listed.at("id").as_int64());
  ASSERT_EQ(backend.call("DELETE /v1/rooms/r/sessions/" + id).status, 200);
  EXPECT_EQ(spectator.ending(), client::Ending::kicked);
}

}  // namespace
}  // namespace volley::test
