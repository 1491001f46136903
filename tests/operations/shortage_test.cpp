// The real server runs out of what the system rations, and the rooms that it has play on.
#include <list>

#include <gmock/gmock.h>

#include "server/cli/memory_headroom.hpp"
#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

TEST(Shortage, OfAddressSpaceRefusesNewRoomsUntilOthersEnd) {
#ifdef VOLLEY_SANITIZE
  GTEST_SKIP() << "AddressSanitizer reserves terabytes of addresses";
#endif
  if (server_program() != VOLLEY_SERVER) GTEST_SKIP() << "so does ThreadSanitizer";
  const Backend backend({"--game", "horde", "--max-rooms", "1000"}, {}, "-v 1048576");
  UdpPlayer player(backend.token_for(R"({"room": "first"})"));
  ASSERT_TRUE(player.connects());
  const auto open = [&](int room) {
    player.poll();
    return backend.call("POST /v1/rooms", R"({"name": ")" + std::to_string(room) + R"("})");
  };
  int rooms = 0;
  while (open(rooms).status == 201) ++rooms;
  EXPECT_GT(rooms, 5);
  EXPECT_EQ(open(rooms).text("error"), "out_of_memory");
  EXPECT_EQ(backend.call("GET /readyz").text("error"), "out_of_memory");
  EXPECT_TRUE(backend.server.reaches("volley_memory_refusals_total", 2));
  EXPECT_TRUE(backend.logs("for lack of memory"));
  EXPECT_TRUE(player.sees_room_go_on());
  EXPECT_TRUE(UdpPlayer(backend.token_for(R"({"room": "5"})")).connects());

  for (int room = 0; room < 5; ++room)
    ASSERT_EQ(backend.call("DELETE /v1/rooms/" + std::to_string(room)).status, 200);
  EXPECT_TRUE(eventually([&] { return open(rooms).status == 201; }));
}

TEST(Shortage, OfFileSizeCostsOnlyTheReplay) {
  const TemporaryFolder replays;
  // In blocks of 512 bytes. The log is a file too, and stays under it.
  const Backend backend({"--game", "horde", "--record", replays.path()}, {}, "-f 8");
  UdpPlayer player(backend.token_for(""));
  ASSERT_TRUE(player.connects());
  EXPECT_TRUE(player.play_until(
      [&] { return backend.server.metric("volley_recordings_lost_total") == 1; }));
  EXPECT_TRUE(backend.logs("File too large"));
  EXPECT_TRUE(player.sees_room_go_on());
}

TEST(Shortage, OfDescriptorsOnlyDelaysAResult) {
#ifdef VOLLEY_SANITIZE
  GTEST_SKIP() << "UBSan needs a descriptor of its own to check a virtual call";
#endif
  const TemporaryFolder folder;
  folder.put("game.toml", read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml"));
  folder.put("rules.lua", "events.on('message', function() game.finish('won') end)");
  const std::string results = folder.path("results");
  const Backend backend({"--game", folder.path(), "--results", results}, {}, "-n 32");
  UdpPlayer player(backend.token_for(""));
  ASSERT_TRUE(player.connects());
  {
    std::list<RawSocket> idle;
    for (int count = 0; count < 40; ++count)
      idle.emplace_back(RawSocket::Kind::tcp, backend.server.http);
    ASSERT_TRUE(player.sees_room_go_on());
    ASSERT_TRUE(player.send("finish", "1"));
    EXPECT_EQ(player.ending(), client::Ending::match_over);
  }
  EXPECT_TRUE(eventually([&] { return !std::filesystem::is_empty(results); }));
  EXPECT_TRUE(backend.server.reaches("volley_results_waiting", 0));
}

TEST(MemoryHeadroom, IsGoneOnceAnyGroupOnTheWayUpIsNineTenthsFullOfMoreThanCachedFiles) {
  const TemporaryFolder root;
  root.put("proc/self/cgroup", "0::/pod/server\n");
  root.put("sys/fs/cgroup/pod/server/memory.max", "max\n");
  root.put("sys/fs/cgroup/pod/memory.max", "1000\n");
  root.put("sys/fs/cgroup/pod/memory.current", "900\n");
  const cli::MemoryHeadroom headroom(root.path());
  EXPECT_TRUE(headroom.is_enough_for(host::Newcomer::room));
  root.put("sys/fs/cgroup/pod/memory.current", "950\n");
  EXPECT_FALSE(headroom.is_enough_for(host::Newcomer::room));
  EXPECT_TRUE(headroom.is_enough_for(host::Newcomer::player));
  root.put("sys/fs/cgroup/pod/memory.stat", "anon 900\nactive_file 20\ninactive_file 30\n");
  EXPECT_TRUE(headroom.is_enough_for(host::Newcomer::room));
}

TEST(MemoryHeadroom, ReadsVersionOneGroupsToo) {
  const TemporaryFolder root;
  root.put("proc/self/cgroup", "4:memory:/docker/1f3a\n");
  root.put("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n");
  root.put("sys/fs/cgroup/memory/memory.usage_in_bytes", "950\n");
  EXPECT_FALSE(cli::MemoryHeadroom(root.path()).is_enough_for(host::Newcomer::room));
  root.put("sys/fs/cgroup/memory/memory.stat", "total_inactive_file 100\n");
  EXPECT_TRUE(cli::MemoryHeadroom(root.path()).is_enough_for(host::Newcomer::room));
}

}  // namespace
}  // namespace volley::test
