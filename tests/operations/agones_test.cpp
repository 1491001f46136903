// The real server beside a stand-in for the Agones sidecar.
#include <csignal>

#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/host/threads/clock.hpp"
#include "tests/operations/backend.hpp"
#include "tests/operations/sidecar_stand_in.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

class Agones : public testing::Test {
 protected:
  Backend start(Words arguments = {}) {
    sidecar.start();
    return Backend(std::move(arguments), {sidecar.variable()});
  }
  [[nodiscard]] Process start_bare(Words arguments = {}) const {
    return {server_program(),
            std::move(arguments),
            {sidecar.variable(), "VOLLEY_PORT=0", "VOLLEY_HTTP_PORT=0"}};
  }
  [[nodiscard]] bool is_pinged(int times) const {
    const int before = sidecar.read().health_pings;
    return eventually([&] { return sidecar.read().health_pings >= before + times; });
  }

  SidecarStandIn sidecar;
};

bool logs(const Process& process, const std::string& words) {
  return eventually([&] { return process.err().find(words) != std::string::npos; });
}

TEST_F(Agones, ServerIsReadyAndHealthyNamesTheNodesPortsAndShutsDownThroughIt) {
  Backend backend = start({"--workers", "2"});
  EXPECT_EQ(sidecar.read().state, "Ready");
  EXPECT_EQ(platform::to_string(address_in(backend.token_for(R"({"room": "a"})"))),
            "127.0.0.3:7001");
  EXPECT_EQ(backend.call("POST /v1/rooms").text("address"), "127.0.0.3:7002");
  EXPECT_TRUE(is_pinged(3));

  backend.server.process.signal(SIGTERM);
  EXPECT_EQ(backend.server.process.exit_code(), 0);
  EXPECT_EQ(sidecar.read().state, "Shutdown");
  EXPECT_EQ(sidecar.read().refused_calls, 0);
}

TEST_F(Agones, ServerThatIsLabelledToTakeNoRoomsShutsDownOnceItIsEmpty) {
  Backend backend = start();
  ASSERT_EQ(backend.call("POST /v1/rooms", R"({"name": "last"})").status, 201);
  ASSERT_TRUE(sidecar.reaches("Allocated", 1));
  sidecar.change([](SidecarStandIn::GameServer& server) { server.takes_rooms = false; });
  ASSERT_TRUE(is_pinged(3));
  ASSERT_EQ(backend.call("DELETE /v1/rooms/last").status, 200);
  EXPECT_EQ(backend.server.process.exit_code(), 0);
  EXPECT_EQ(sidecar.read().state, "Shutdown");
}

TEST_F(Agones, ServerStaysAllocatedWhileReportsWaitForTheBackend) {
  const TemporaryFolder results;
  const std::string waiting = results.write("outbox/1000000000000000-00000000-a.json", "{}");
  const SidecarStandIn deaf;  // For its port, which refuses connections.
  const std::string port = deaf.variable().substr(deaf.variable().find('=') + 1);
  const Backend backend =
      start({"--results", results.path(), "--report-url", "http://127.0.0.1:" + port});
  ASSERT_TRUE(sidecar.reaches("Allocated", 0));
  ASSERT_TRUE(is_pinged(2));
  EXPECT_EQ(sidecar.read().state, "Allocated");
  std::filesystem::remove(waiting);
  EXPECT_TRUE(sidecar.reaches("Ready", 0));
}

TEST_F(Agones, RoomThatIsAskedForJustBeforeTheServerSeesThatItIsReadyIsMade) {
  const TemporaryFolder folder;
  sidecar.start();
  sidecar.change([](SidecarStandIn::GameServer& server) { server.state = "Unhealthy"; });
  const Process server = start_bare({"--api-key-file", folder.write("key", "k")});
  ASSERT_TRUE(logs(server, "waiting for Agones"));
  const RawSocket backend(RawSocket::Kind::tcp, address_after(server.err(), "http://"));
  sidecar.allocate();
  EXPECT_THAT(
      backend.await_answer(
          "POST /v1/rooms HTTP/1.1\r\nAuthorization: Bearer k\r\nConnection: close\r\n\r\n"),
      testing::StartsWith("HTTP/1.1 201"));
}

TEST_F(Agones, CounterFollowsAllocationsAndRooms) {
  const Backend backend = start();
  sidecar.allocate();
  ASSERT_TRUE(is_pinged(3));
  EXPECT_EQ(sidecar.read().count, 1) << "the place is held while the backend is on its way";
  ASSERT_EQ(backend.call("POST /v1/rooms", R"({"name": "allocated"})").status, 201);
  ASSERT_EQ(backend.call("POST /v1/rooms", R"({"name": "extra"})").status, 201);
  EXPECT_TRUE(sidecar.reaches("Allocated", 2));

  ASSERT_EQ(backend.call("DELETE /v1/rooms/allocated").status, 200);
  EXPECT_TRUE(sidecar.reaches("Allocated", 1));
  ASSERT_EQ(backend.call("DELETE /v1/rooms/extra").status, 200);
  EXPECT_TRUE(sidecar.reaches("Ready", 0));
  EXPECT_EQ(sidecar.read().refused_calls, 0);
}

TEST_F(Agones, RoomsBeyondTheCapacityAreNoRangeError) {
  const Backend backend = start();
  for (int room = 0; room < 5; ++room) ASSERT_EQ(backend.call("POST /v1/rooms").status, 201);
  EXPECT_TRUE(sidecar.reaches("Allocated", 3));
  EXPECT_EQ(sidecar.read().refused_calls, 0);
}

TEST_F(Agones, ServerThatTakesNoPlayersHasNoSpaceForAllocations) {
  const TemporaryFolder folder;
  const std::string key = folder.write("key", link::to_hex(link::random_key()));
  const Backend backend =
      start({"--max-sessions", "1", "--key-file", key, "--public-address", "127.0.0.1:7003"});
  EXPECT_EQ(address_in(backend.token_for("")).port, 7003) << "the flag wins";

  // As behind NAT: the client goes to the socket, with a token that also names the public address.
  link::PrivateToken secret = link::new_private_token(
      backend.server.udp, link::write_ticket({.room = "room", .player = "player"}));
  secret.terms.servers.push_back({.ip = {127, 0, 0, 1}, .port = 7003});
  const std::uint64_t now = host::real_time().unix_seconds;
  UdpPlayer player(link::to_base64(
      link::write_token(link::seal_token(secret, platform::read_token_key(key), now, now + 30))));
  EXPECT_TRUE(player.play_until([&] { return sidecar.read().capacity == 1; }));
  player.leave();
  EXPECT_TRUE(sidecar.reaches("Ready", 0));
  EXPECT_TRUE(eventually([&] { return sidecar.read().capacity == 3; }));
}

TEST_F(Agones, SidecarThatStartsLateIsWaitedFor) {
  Process server = start_bare();
  ASSERT_TRUE(logs(server, "is tried until it answers"));
  const std::string log = server.err();
  const std::size_t url = log.find("http://");
  client::HttpClient http(client::Url::parse(log.substr(url, log.find('\n', url) - url)).value());
  EXPECT_THAT(http.fetch({"/readyz"}).body, HasSubstr(R"("error":"starting")"));

  sidecar.start();
  EXPECT_TRUE(logs(server, "tokens name 127.0.0.3:7001"));
  EXPECT_TRUE(http.fetch({"/readyz"}).ok());
  server.signal(SIGTERM);
  EXPECT_EQ(server.exit_code(), 0) << server.err();
}

TEST_F(Agones, SidecarThatNeverComesDoesNotKeepTheServerFromStopping) {
  Process server = start_bare();
  ASSERT_TRUE(logs(server, "is tried until it answers"));
  server.signal(SIGTERM);
  EXPECT_EQ(server.exit_code(), 0);
  EXPECT_THAT(server.err(), HasSubstr("was not told of the shutdown"));
}

TEST_F(Agones, SidecarThatGoesAwayStopsNothingAndIsBroughtUpToDate) {
  const Backend backend = start();
  sidecar.stop();
  ASSERT_TRUE(backend.logs("is tried until it answers"));
  EXPECT_EQ(backend.call("POST /v1/rooms").status, 201);
  EXPECT_TRUE(backend.server.get("/readyz").ok());

  sidecar.start();
  EXPECT_TRUE(sidecar.reaches("Allocated", 1));
  EXPECT_TRUE(backend.logs("the Agones sidecar answers"));
}

TEST_F(Agones, UndeclaredCounterIsWarnedOfAndARoomStillAllocatesTheServer) {
  sidecar.change([](auto& server) { server.has_counter = false; });
  const Backend backend = start();
  EXPECT_TRUE(backend.logs(R"(declare a counter "rooms")"));
  ASSERT_EQ(backend.call("POST /v1/rooms").status, 201);
  EXPECT_TRUE(sidecar.reaches("Allocated", 0));
}

TEST_F(Agones, TooFewPortsForTheWorkersIsAnError) {
  sidecar.start();
  Process server = start_bare({"--workers", "3"});
  EXPECT_EQ(server.exit_code(), 1);
  EXPECT_THAT(server.err(), HasSubstr("each of 3 workers needs a port"));
  EXPECT_EQ(sidecar.read().state, "Shutdown");
}

}  // namespace
}  // namespace volley::test
