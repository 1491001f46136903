// The shared library and a plain C program, against the real server.
#include <csignal>
#include <sstream>

#include <gmock/gmock.h>

#include "client_stub/net/join.hpp"
#include "tests/embedding/rig.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

void start_joining(const Handle& client, const volley_join_options& options) {
  ASSERT_EQ(volley_join(client.get(), &options, sizeof options), VOLLEY_OK);
}

bool gets_to(const Handle& client, volley_state state) {
  return eventually([&] {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    volley_update(client.get(), std::chrono::duration<double>(now).count());
    return status_of(client).state == state;
  });
}

auto thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(CJoining, ThePlainCSampleJoinsMovesFiresAndSeesItsBullet) {
  const RunningServer server;
  Process sample(VOLLEY_SAMPLE, {server.url().authority()});
  EXPECT_EQ(sample.exit_code(), 0) << sample.err();
  EXPECT_THAT(sample.out(), HasSubstr("the server has my bullet"));
  EXPECT_TRUE(server.reaches("volley_sessions", 0));
}

TEST(CJoining, AHostNameIsLookedUpWithoutAThread) {
  const RunningServer server;
  const auto threads = thread_count();
  const Handle client = make_handle();
  const std::string url = "http://localhost:" + server.url().port + "/v1/join";
  start_joining(client, {.url = url.c_str(), .room = "attic"});
  EXPECT_EQ(status_of(client).state, VOLLEY_CONNECTING);
  ASSERT_TRUE(gets_to(client, VOLLEY_PLAYING));
  EXPECT_EQ(thread_count(), threads);
  EXPECT_EQ(server.stats().at_pointer("/rooms/0/name"), "attic");
}

TEST(CJoining, ItDoesNotWaitForAServerThatIsStalled) {
  const RunningServer server;
  const Handle client = make_handle();
  server.process.signal(SIGSTOP);
  start_joining(client, {.url = server.url().authority().c_str()});
  for (int frame = 0; frame < 100; ++frame) volley_update(client.get(), 0);
  EXPECT_EQ(status_of(client).state, VOLLEY_CONNECTING);
  server.process.signal(SIGCONT);
  EXPECT_TRUE(eventually([&] { return server.get("/healthz").ok(); }));
}

TEST(CJoining, TwoClientsShareNothingAndTheLaterOneOfAPlayerWins) {
  const RunningServer server;
  const std::string url = server.url().authority();
  const Handle first = make_handle();
  const Handle second = make_handle();
  for (const Handle* client : {&first, &second}) {
    start_joining(*client, {.url = url.c_str(), .room = "room", .player = "ada"});
    ASSERT_TRUE(gets_to(*client, VOLLEY_PLAYING));
  }
  ASSERT_TRUE(gets_to(first, VOLLEY_ENDED));
  EXPECT_EQ(status_of(first).ending, VOLLEY_ENDING_REPLACED);
  EXPECT_EQ(status_of(second).state, VOLLEY_PLAYING);
}

TEST(CJoining, ARefusalAndAnAbsentServerHaveTheirReasons) {
  const TemporaryFolder folder;
  std::optional<RunningServer> server(std::in_place,
                                      Words{"--api-key-file", folder.write("key", "sesame")});
  const std::string url = server->url().authority();
  const Handle client = make_handle();
  start_joining(client, {.url = url.c_str(), .api_key = "barley"});
  ASSERT_TRUE(gets_to(client, VOLLEY_ENDED));
  EXPECT_EQ(status_of(client).ending, VOLLEY_ENDING_REFUSED);
  EXPECT_THAT(status_of(client).reason, HasSubstr("HTTP 401"));

  start_joining(client, {.url = url.c_str(), .api_key = "sesame"});
  EXPECT_TRUE(gets_to(client, VOLLEY_PLAYING));
  volley_leave(client.get());

  server.reset();
  start_joining(client, {.url = url.c_str()});
  ASSERT_TRUE(gets_to(client, VOLLEY_ENDED));
  EXPECT_EQ(status_of(client).ending, VOLLEY_ENDING_UNREACHABLE);
  EXPECT_THAT(status_of(client).reason, HasSubstr("cannot reach http://" + url));
}

TEST(CLibrary, ItExportsWhatItsHeaderDeclaresAndNothingElse) {
  std::vector<std::string> declared;
  std::istringstream header(read_file(VOLLEY_SOURCE_DIR "/client_stub/c_api/volley.h"));
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("VOLLEY_API ")) continue;
    line.resize(line.find('('));
    declared.push_back(line.substr(line.rfind(' ') + 1));
  }
  Process nm(VOLLEY_NM, {"--dynamic", "--defined-only", "--format=just-symbols", VOLLEY_LIBRARY});
  ASSERT_EQ(nm.exit_code(), 0) << nm.err();
  std::istringstream symbols(nm.out());
  EXPECT_THAT(std::vector<std::string>(std::istream_iterator<std::string>(symbols), {}),
              testing::UnorderedElementsAreArray(declared));
}

TEST(JoinRefusal, OfAServerThatTakesNoNewPlayersMeansThatItIsFull) {
  for (const std::string code : {"server_full", "overloaded", "out_of_memory", "results_waiting"}) {
    link::Ticket ticket;
    const auto answer =
        client::read_join_result({.status = 503, .body = R"({"error":")" + code + R"("})"}, ticket);
    EXPECT_EQ(std::get<client::Failure>(answer).ending, client::Ending::server_full) << code;
  }
}

}  // namespace
}  // namespace volley::test
