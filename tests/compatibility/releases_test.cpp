// What each release's users stored, wrote and sent still works.
#include <sstream>

#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "server/host/threads/worker.hpp"
#include "tests/compatibility/conversation.hpp"
#include "tests/compatibility/surface.hpp"
#include "tests/integration/running_server.hpp"
#include "tests/support/simulated_network.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view result = R"({"fired":true,"name":"Ada","said":[1,2],"walked":true})";

struct Outbox : link::DatagramSink {
  void send(const link::Address& /*to*/, link::Bytes datagram) override {
    sent.emplace_back(datagram.begin(), datagram.end());
  }
  std::vector<std::vector<std::uint8_t>> sent;
};

bool is_challenge_response(link::Bytes datagram) {
  const auto packet = link::parse_packet(datagram);
  return packet && packet->type == link::PacketType::response;
}

link::Time time_of(int tick) { return link::Time(tick * (link::Duration(1s) / 60 + 1ns)); }

auto in_tick(const Conversation::Datagrams& datagrams, int tick) {
  std::vector<link::Bytes> found;
  for (auto at = datagrams.lower_bound(tick); at != datagrams.upper_bound(tick); ++at)
    found.emplace_back(at->second);
  return found;
}

class Release : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static std::string path(const std::string& name) {
    return VOLLEY_SOURCE_DIR "/tests/compatibility/" + GetParam() + "/" + name;
  }

  Conversation said = Conversation::read(path("conversation.txt"));
  link::ConnectToken token = link::read_token(said.token).value();
  link::Address server_address = token.terms.servers.at(0);
  Outbox clients_outbox;
  client::Client client{token, clients_outbox, time_of(0)};
};

TEST_P(Release, GameLoadsWithNoMistake) {
  Process check(server_program(), {"check", path("game")});
  EXPECT_EQ(check.exit_code(), 0) << check.err();
}

TEST_P(Release, ReplayOpensWholeAndPlaysTheSame) {
  Process replay(server_program(), {"replay", "--list", path("match.replay")});
  EXPECT_EQ(replay.exit_code(), 0) << replay.err();
  EXPECT_THAT(replay.out(), HasSubstr(R"(from player "Ada")"));
  EXPECT_THAT(replay.out(), HasSubstr(R"(\"walked\":true)"));
  EXPECT_THAT(replay.out(), HasSubstr("confirmed"));
}

TEST_P(Release, RecordingsOfItsServerPlayTheSame) {
  const std::string folder = VOLLEY_SOURCE_DIR "/tests/compatibility/recordings/" + GetParam();
  int recordings = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    Process replay(server_program(), {"replay", "--list", file.path()});
    EXPECT_EQ(replay.exit_code(), 0) << file << replay.err();
    EXPECT_THAT(replay.out(), HasSubstr(" dies of ")) << file;
    EXPECT_THAT(replay.out(), HasSubstr("\nconfirmed")) << file;
    ++recordings;
  }
  EXPECT_GT(recordings, 0);
}

TEST_P(Release, ItsServersDatagramsMeanTheSameToThisClient) {
  for (int tick = 1; tick <= said.ticks(); ++tick) {
    for (const link::Bytes datagram : in_tick(said.from_server, tick))
      client.receive(server_address, datagram, time_of(tick));
    client.update(time_of(tick));
    if (said.seen.contains(tick)) {
      ASSERT_EQ(describe(client), said.seen[tick]) << "in tick " << tick;
    }
  }
  EXPECT_EQ(client.ending(), client::Ending::match_over);
}

// This build's client only listens, and answers the challenge, which is new each time.
TEST_P(Release, ItsClientsDatagramsPlayAMatchOnThisServer) {
  const link::Address client_address = address_with_port(20000);
  Outbox servers_outbox;
  host::Worker worker(std::make_shared<content::Game>(content::load_game(path("game"), {})),
                      {.handshake = {.key = said.key, .public_address = server_address}},
                      servers_outbox, {time_of(0), said.unix_seconds});
  for (int tick = 1; tick <= said.ticks() + 60; ++tick) {
    worker.set_time({time_of(tick), said.unix_seconds + tick / 60});
    for (const auto& datagram : std::exchange(clients_outbox.sent, {})) {
      if (is_challenge_response(datagram)) worker.receive(client_address, datagram);
    }
    for (const link::Bytes datagram : in_tick(said.from_client, tick)) {
      if (!is_challenge_response(datagram)) worker.receive(client_address, datagram);
    }
    worker.tick();
    for (const auto& datagram : std::exchange(servers_outbox.sent, {}))
      client.receive(server_address, datagram, time_of(tick));
    client.update(time_of(tick));
  }
  EXPECT_EQ(client.result(), result);
  host::Report report;
  worker.fill(report);
  EXPECT_EQ(report.traffic.dropped(link::Drop::bad_payload), 0U);
}

TEST_P(Release, ItsCallerPlaysAMatchWithThisLibrary) {
  const RunningServer server({"--game", path("game")});
  Process caller(VOLLEY_CALLERS "/caller-" + GetParam(), {"http://" + server.url().authority()});
  EXPECT_EQ(caller.exit_code(), 0) << caller.err();
  EXPECT_THAT(caller.out(), HasSubstr(result));
}

TEST_P(Release, NoFlagRouteMetricOrLuaFunctionIsGone) {
  std::istringstream file(read_file(path("surface.txt")));
  std::vector<std::string> released;
  for (std::string line; std::getline(file, line);) released.push_back(line);
  ASSERT_GT(released.size(), 100U);
  const std::set<std::string> present = public_surface();
  std::erase_if(released, [&](const std::string& line) { return present.contains(line); });
  EXPECT_THAT(released, testing::IsEmpty());
}

TEST(ReleasedOutbox, IsSentInItsOrder) {
  const TemporaryFolder folder;
  std::filesystem::copy(VOLLEY_SOURCE_DIR "/tests/compatibility/0.2.0/outbox",
                        folder.path("outbox"));
  results::Outbox outbox(folder.path());
  for (const char* part :
       {R"("report":{"coins":8,"name":"Ada","profile":{"coins":7}})", R"("result":{"fired")"}) {
    const std::string name = outbox.next_files().at(0);
    EXPECT_THAT(read_file(folder.path("outbox/" + name)),
                testing::AllOf(HasSubstr(part),
                               HasSubstr(std::string(results::Outbox::id_in(name)) + '"')));
    outbox.remove(name, results::Outbox::Fate::delivered);
  }
  EXPECT_EQ(outbox.waiting(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Each, Release, testing::Values(VOLLEY_RELEASES));

}  // namespace
}  // namespace volley::test
