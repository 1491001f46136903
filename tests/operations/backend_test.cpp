// The routes and subcommands for a backend, against the real server.
#include "tests/operations/backend.hpp"

#include <gmock/gmock.h>

#include "protocol/link/ticket.hpp"
#include "protocol/platform/address_text.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/host/threads/clock.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

TEST(BackendRoutes, EachNeedsTheKeyEvenWhenJoiningIsOpen) {
  const Backend backend({"--open-join"});
  const RunningServer keyless;
  for (const std::string line : {"GET /v1/rooms", "POST /v1/rooms", "DELETE /v1/rooms/r",
                                 "DELETE /v1/rooms/r/sessions/1", "POST /v1/drain"}) {
    EXPECT_EQ(backend.call(line, "", "wrong").status, 401) << line;
    EXPECT_THAT(RawSocket(RawSocket::Kind::tcp, keyless.http).exchange(line + " HTTP/1.1\r\n\r\n"),
                testing::AllOf(HasSubstr(" 403 "), HasSubstr("--api-key-file")));
  }
  EXPECT_EQ(backend.call("POST /v1/join", "", "wrong").status, 200);
}

TEST(BackendRoutes, RoomIsMadeWithItsOwnGameListedAndClosed) {
  const Backend backend;
  const std::string request_body = R"({"name": "a/b é", "game": "arsenal", "max_players": 1})";
  const Reply made = backend.call("POST /v1/rooms", request_body);
  ASSERT_EQ(made.status, 201);
  EXPECT_EQ(made.text("address"), platform::to_string(backend.server.udp));
  EXPECT_EQ(backend.call("POST /v1/rooms", request_body).text("error"), "room_exists");

  UdpPlayer player(backend.token_for(R"({"room": "a/b é", "name": "Ada", "player": "secret"})"));
  ASSERT_TRUE(player.connects());
  EXPECT_EQ(player.client().replica()->game().game, "arsenal");
  EXPECT_EQ(backend.call("POST /v1/join", R"({"room": "a/b é"})").text("error"), "room_full");
  const auto room = backend.call("GET /v1/rooms").body.at_pointer("/rooms/0");
  EXPECT_EQ(room.at("game"), "arsenal");
  EXPECT_EQ(room.at_pointer("/sessions/0/name"), "Ada");
  EXPECT_GE(backend.server.metric(R"(volley_pool_active{pool="enemy:grunt"})"), 0);

  EXPECT_EQ(backend.call("DELETE /v1/rooms/a%2Fb%20%C3%A9").status, 200);
  EXPECT_TRUE(backend.call("GET /v1/rooms").body.at("rooms").as_array().empty());
  EXPECT_EQ(player.ending(), client::Ending::room_closed);
  EXPECT_EQ(backend.call("DELETE /v1/rooms/a%2Fb%20%C3%A9").text("error"), "no_such_room");
}

TEST(BackendRoutes, KickEndsOneSessionAndTellsItsPlayer) {
  const Backend backend;
  UdpPlayer player(backend.token_for(R"({"room": "r"})"));
  ASSERT_TRUE(player.connects());
  const Process other = backend.bots({"--room", "r"});
  ASSERT_TRUE(player.play_until([&] { return backend.server.metric("volley_sessions") == 2; }));

  EXPECT_EQ(backend.call("DELETE /v1/rooms/r/sessions/1").status, 200);
  EXPECT_EQ(player.ending(), client::Ending::kicked);
  EXPECT_EQ(backend.server.metric("volley_sessions"), 1);
  EXPECT_EQ(backend.call("DELETE /v1/rooms/r/sessions/1").text("error"), "no_such_session");
  EXPECT_EQ(backend.call("DELETE /v1/rooms/r/sessions/Ada").status, 400);
}

TEST(BackendRoutes, BadRoomRequestIsToldWhatIsWrong) {
  const Backend backend({"--offer-game", workload_folder("rooms8"), "--max-rooms", "1"});
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"room": "r"})", R"(unknown field "room"; the fields are name, game)"},
      {R"({"game": "../games/arsenal"})", "no game"},
      {R"({"game": "rooms"})", "rooms8, "},
      {R"({"settings": "hard"})", R"("settings" must be a JSON object)"},
      {R"({"max_players": 9})", "from 1 to 8"},
      {R"({"seed": -1})", R"("seed" must be a whole number)"},
      {R"({"wait_seconds": 0.5})", "from 1 to 3600"},
  };
  for (const auto& [body, words] : cases) {
    const Reply reply = backend.call("POST /v1/rooms", body);
    EXPECT_EQ(reply.status, 400) << body;
    EXPECT_THAT(reply.text("message"), HasSubstr(words));
  }
  EXPECT_EQ(backend.call("POST /v1/rooms", R"({"game": "rooms8"})").text("game"), "rooms8");
  EXPECT_EQ(backend.call("POST /v1/rooms").text("error"), "server_full");
}

TEST(BackendRoutes, GameWithOtherRatesIsRefused) {
  const TemporaryFolder slow;
  slow.put("game.toml", replaced(read_file(workload_folder("rooms8") + "/game.toml"),
                                 "tick_rate = 60", "tick_rate = 30"));
  EXPECT_THAT(Backend({"--game", slow.path()})
                  .call("POST /v1/rooms", R"({"game": "skirmish"})")
                  .text("message"),
              HasSubstr("but this server runs at 30 and 30"));
  Process server(VOLLEY_SERVER, {"--offer-game", slow.path(), "--port", "0", "--http-port", "0"});
  EXPECT_EQ(server.exit_code(), 2);
  EXPECT_THAT(server.err(), HasSubstr("has tick_rate 30"));
}

TEST(DisplayName, OverItsLimitIsShortenedBetweenCharactersHoweverThePlayerJoins) {
  const TemporaryFolder folder;
  const std::string file = folder.path("key");
  ASSERT_EQ(Process(VOLLEY_SERVER, {"keygen", file}).exit_code(), 0);
  const Backend backend({"--key-file", file});
  // The 64th byte is the first of the last character's two.
  const auto kept = [](char letter) { return std::string(63, letter); };

  UdpPlayer joined(backend.token_for(R"({"name": ")" + kept('a') + R"(é"})"));
  ASSERT_TRUE(joined.connects());
  EXPECT_TRUE(backend.logs('"' + kept('a') + '"'));

  Process mint(VOLLEY_SERVER,
               {"token", "--key-file", file, "--public-address",
                platform::to_string(backend.server.udp), "--room", "r", "--name", kept('b') + "é"});
  ASSERT_EQ(mint.exit_code(), 0) << mint.err();
  UdpPlayer minted(mint.out());
  ASSERT_TRUE(minted.connects());
  EXPECT_TRUE(backend.logs('"' + kept('b') + '"'));
}

TEST(Minting, KeygenMakesANewPrivateKeyAndOverwritesNothing) {
  const TemporaryFolder folder;
  const std::string file = folder.path("key");
  ASSERT_EQ(Process(VOLLEY_SERVER, {"keygen", file}).exit_code(), 0);
  const std::string key = read_file(file);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(Process(VOLLEY_SERVER, {"keygen", file}).exit_code(), 2);
  EXPECT_EQ(read_file(file), key);

  Process printer(VOLLEY_SERVER, {"keygen"});
  ASSERT_EQ(printer.exit_code(), 0);
  EXPECT_THAT(printer.out(), testing::MatchesRegex("[0-9a-f]{64}\n"));
  EXPECT_NE(printer.out(), key);
}

TEST(Minting, ClientReachesTheSecondAddressOfATokenWhoseFirstIsOfTheOtherFamily) {
  const TemporaryFolder folder;
  const std::string file = folder.path("key");
  ASSERT_EQ(Process(VOLLEY_SERVER, {"keygen", file}).exit_code(), 0);
  const Backend backend({"--key-file", file});

  // The server listens on IPv4 alone.
  link::Address first = platform::parse_ip("::1").value();
  first.port = backend.server.udp.port;
  link::PrivateToken secret =
      link::new_private_token(first, link::write_ticket({.room = "room", .player = "player"}));
  secret.terms.servers.push_back(backend.server.udp);
  const std::uint64_t now = host::real_time().unix_seconds;
  UdpPlayer player(link::to_base64(
      link::write_token(link::seal_token(secret, platform::read_token_key(file), now, now + 30))));
  ASSERT_TRUE(player.connects());
  EXPECT_EQ(player.client().server(), backend.server.udp);
}

TEST(Minting, TokenLeadsToTheRoomOnItsWorkerAndNoSecretReachesTheLog) {
  const TemporaryFolder folder;
  const std::string file = folder.path("key");
  ASSERT_EQ(Process(VOLLEY_SERVER, {"keygen", file}).exit_code(), 0);
  const Backend backend({"--key-file", file, "--workers", "2", "--log-level", "debug"});
  ASSERT_EQ(backend.call("POST /v1/rooms").status, 201);
  const Reply room = backend.call("POST /v1/rooms", R"({"game": "arsenal"})");
  ASSERT_EQ(room.body.at("worker"), 1);

  Process mint(VOLLEY_SERVER,
               {"token", "--key-file", file, "--public-address", room.text("address"), "--room",
                room.text("name"), "--name", "Ada", "--player", "private-id"});
  ASSERT_EQ(mint.exit_code(), 0) << mint.err();
  UdpPlayer player(mint.out());
  ASSERT_TRUE(player.connects());
  EXPECT_EQ(player.client().replica()->game().game, "arsenal");

  EXPECT_EQ(backend.call("GET /v1/rooms", "", "open-sesamf").status, 401);
  ASSERT_TRUE(backend.logs("Ada"));
  const std::string published = backend.server.process.err() + backend.server.get("/metrics").body +
                                backend.server.get("/v1/stats").body;
  for (const std::string& secret : Words{read_file(file).substr(0, 16), "sesam", "private-id"}) {
    EXPECT_THAT(published, testing::Not(HasSubstr(secret)));
  }
}

}  // namespace
}  // namespace volley::test
