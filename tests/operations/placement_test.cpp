// Which worker gets a room, from made-up reports.
#include "server/host/threads/placement.hpp"

#include <gmock/gmock.h>

namespace volley::test {
namespace {

using namespace std::chrono_literals;

class Placing : public testing::Test {
 protected:
  Placing() { pass(0s); }

  void pass(link::Duration time) {
    now += time;
    for (host::Mailbox& mailbox : mailboxes) mailbox.note_tick(now);
  }
  void publish(std::size_t worker, const host::Report& report) {
    ASSERT_TRUE(mailboxes[worker].try_publish([&](host::Report& own) { own = report; }));
  }

  link::Time now;
  std::array<host::Mailbox, 3> mailboxes;
  host::Placement placement{{mailboxes.data(), &mailboxes[1], &mailboxes[2]}};
};

TEST_F(Placing, NewRoomGoesToTheLeastLoadedWorkerThatTakesJoins) {
  publish(0, {.load = 9, .rooms = {{.name = "old"}}});
  publish(1, {.load = 5});
  publish(2, {.is_overloaded = true, .load = 1});
  EXPECT_EQ(placement.worker_for("new", now), 1U);
  EXPECT_EQ(placement.worker_for("old", now), 0U);
  mailboxes[1].note_tick(now - 2s);
  EXPECT_EQ(placement.worker_for("newer", now), 0U);
}

TEST_F(Placing, BurstIsSpreadBeforeAnyReportShowsIt) {
  std::array<int, 3> rooms{};
  for (int room = 0; room < 9; ++room) {
    const std::size_t worker = placement.worker_for(std::to_string(room), now);
    placement.note_sent(worker);
    ++rooms.at(worker);
  }
  EXPECT_THAT(rooms, testing::Each(3));
}

TEST_F(Placing, RoomStaysWithItsWorkerForAsLongAsATokenForItLasts) {
  ASSERT_EQ(placement.worker_for("room", now), 0U);
  publish(0, {.load = 9});
  pass(30s);
  EXPECT_EQ(placement.worker_for("room", now), 0U);
  pass(32s);
  EXPECT_EQ(placement.worker_for("room", now), 1U);
}

TEST_F(Placing, RoomStaysWithItsWorkerForAsLongAsAProfileWaitsThere) {
  placement.pin("room", 0, now + 600s);
  publish(0, {.load = 9});
  for (const auto wait : {100s, 400s}) {
    pass(wait);
    EXPECT_EQ(placement.worker_for("room", now), 0U);
  }
  pass(140s);
  EXPECT_EQ(placement.worker_for("room", now), 1U);
}

TEST_F(Placing, ThoseWhoNameNoRoomFillOneBeforeTheNextIsBegun) {
  publish(2, {.load = 50, .public_seats = 1});
  std::vector<std::size_t> workers;
  for (int player = 0; player < 6; ++player) {
    placement.note_sent(workers.emplace_back(placement.worker_for_public_room(3, now)));
  }
  EXPECT_THAT(workers, testing::ElementsAre(2, 0, 0, 0, 1, 1));
}

}  // namespace
}  // namespace volley::test
