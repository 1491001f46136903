// What the server makes of what Agones says, with no sidecar.
#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "server/agones/addresses.hpp"
#include "server/agones/room_counter.hpp"

namespace volley::test {
namespace {

using namespace std::chrono_literals;

std::string first_address(const std::string& node) try {
  const auto game_server = boost::json::parse(
      R"({"status": {"ports": [{"name": "default", "port": 7654}], )" + node + "}}");
  return platform::to_string(agones::public_addresses(game_server, 1).at(0));
} catch (const std::runtime_error& failure) {
  return failure.what();
}

TEST(AgonesAddress, ForBrowsersHasThePortNamedWeb) {
  const auto game_server = boost::json::parse(
      R"({"status": {"ports": [{"name": "game-0", "port": 7654}, {"name": "web", "port": 7655}]}})");
  EXPECT_EQ(agones::public_web_port(game_server), 7655);
  EXPECT_EQ(agones::public_web_port({}), 0);
}

TEST(AgonesAddress, IsTheNodesExternalIpOrElseAnyIpThatItHas) {
  EXPECT_EQ(first_address(R"("address": "10.0.0.5",
                             "addresses": [{"type": "ExternalIP", "address": "2001:db8::5"}])"),
            "[2001:db8::5]:7654");
  EXPECT_EQ(first_address(R"("address": "203.0.113.5")"), "203.0.113.5:7654");
  EXPECT_EQ(first_address(R"("address": "node.example",
                             "addresses": [{"type": "InternalIP", "address": "10.0.0.5"}])"),
            "10.0.0.5:7654");
  EXPECT_THAT(first_address(R"("address": "node.example")"), testing::HasSubstr("no IP address"));
}

TEST(AgonesCounter, AllocationHoldsItsPlaceUntilItsRoomIsMadeAndThatEnds) {
  agones::RoomCounter counter;
  EXPECT_EQ(counter.update({.count = 2}, {}), 2);
  EXPECT_EQ(counter.update({.count = 2, .rooms = 1, .rooms_opened = 1}, {}), 2);
  EXPECT_EQ(counter.update({.count = 2, .rooms = 0, .rooms_opened = 1}, {}), 1);
  counter.note_written(1);
  // One has come and gone between two readings.
  EXPECT_EQ(counter.update({.count = 1, .rooms = 0, .rooms_opened = 2}, {}), 0);
}

TEST(AgonesCounter, RoomWithNoAllocationCountsOnce) {
  agones::RoomCounter counter;
  EXPECT_EQ(counter.update({.count = 0, .rooms = 1, .rooms_opened = 1}, {}), 1);
  counter.note_written(1);
  EXPECT_EQ(counter.update({.count = 1, .rooms = 1, .rooms_opened = 1}, {}), 1);
}

TEST(AgonesCounter, AllocationThatNoRoomFollowsLapses) {
  agones::RoomCounter counter;
  EXPECT_EQ(counter.update({.count = 0, .is_newly_allocated = true}, {}), 1);
  counter.note_written(1);
  EXPECT_EQ(counter.update({.count = 1}, link::Time(59s)), 1);
  EXPECT_EQ(counter.update({.count = 1}, link::Time(60s)), 0);
}

}  // namespace
}  // namespace volley::test
