#include <gtest/gtest.h>

#include "server/host/threads/mailbox.hpp"
#include "server/host/threads/tick_clock.hpp"
#include "server/host/transport/intent_queue.hpp"

namespace volley::host {
namespace {

using namespace std::chrono_literals;

TEST(TickClock, LateWakeUpsNeverAddUp) {
  TickClock clock(link::Time(), 60);
  for (int tick = 0; tick < 60 * 3600; ++tick)
    ASSERT_EQ(clock.begin_tick(clock.deadline() + 3ms), 0);
  EXPECT_EQ(clock.deadline(), link::Time() + 1h);
}

TEST(TickClock, ShortStallIsCaughtUpAndALongOneIsSkipped) {
  const auto ticks_run_and_skipped = [](link::Duration stall) {
    TickClock clock(link::Time(), 100);
    std::pair<int, std::int64_t> counts;
    for (const link::Time now = link::Time() + stall; clock.deadline() <= now; ++counts.first) {
      counts.second += clock.begin_tick(now);
    }
    return counts;
  };
  EXPECT_EQ(ticks_run_and_skipped(55ms), std::pair(6, std::int64_t{0}));
  EXPECT_EQ(ticks_run_and_skipped(2s), std::pair(1, std::int64_t{200}));
}

TEST(Mailbox, WorkerIsTickingOnlyWithinASecondOfItsLastTick) {
  Mailbox mailbox;
  EXPECT_FALSE(mailbox.is_ticking(link::Time()));
  mailbox.note_tick(link::Time());
  EXPECT_TRUE(mailbox.is_ticking(link::Time() + 900ms));
  EXPECT_FALSE(mailbox.is_ticking(link::Time() + 1100ms));
}

TEST(Mailbox, CommandsAreBounded) {
  Mailbox mailbox;
  std::size_t posted = 0;
  while (posted < 5000 && mailbox.post([](Worker& /*worker*/) {})) ++posted;
  EXPECT_EQ(posted, Mailbox::max_commands);
}

Intent aiming(std::uint16_t aim) { return {.aim = {aim}, .throttle = 255}; }

TEST(IntentQueue, EachAppliesAtItsTickAcrossTheWrap) {
  const Tick start{UINT32_MAX - 1};
  IntentQueue queue(start, 60);
  queue.put(start + 3, aiming(3));
  queue.put(start + 2, aiming(2));
  EXPECT_EQ(queue.advance(), Intent{});
  EXPECT_EQ(queue.advance(), aiming(2));
  EXPECT_EQ(queue.advance(), aiming(3));
}

TEST(IntentQueue, LateOneAppliesNextUnlessANewerOneHas) {
  IntentQueue queue(Tick{}, 60);
  for (int tick = 0; tick < 5; ++tick) EXPECT_EQ(queue.advance(), Intent{});
  queue.put({3}, aiming(3));
  queue.put({2}, aiming(2));
  EXPECT_EQ(queue.advance(), aiming(3));
}

TEST(IntentQueue, OneFromTheFarFutureIsDropped) {
  IntentQueue queue(Tick{}, 60);
  queue.put({1}, aiming(1));
  queue.put({1 + IntentQueue::horizon_ticks}, aiming(2));
  EXPECT_EQ(queue.advance(), aiming(1));
}

TEST(IntentQueue, HeldOneLapsesAfterAQuarterOfASecond) {
  IntentQueue queue(Tick{}, 60);
  queue.put({1}, aiming(7));
  for (int tick = 0; tick <= 15; ++tick) EXPECT_EQ(queue.advance(), aiming(7));
  EXPECT_EQ(queue.advance(), (Intent{.aim = {7}, .is_missing = true}));
}

TEST(IntentQueue, SilenceHoldsAButtonThatWasHeldButNotOneThatWasTapped) {
  const auto shots_after = [](std::uint32_t ticks_down) {
    IntentQueue queue(Tick{}, 60);
    for (std::uint32_t stamp = 1; stamp <= ticks_down; ++stamp)
      queue.put({stamp}, {.buttons = fire_button});
    int shots = 0;
    for (int tick = 0; tick < 60; ++tick) shots += queue.advance().holds(fire_button) ? 1 : 0;
    return shots;
  };
  EXPECT_EQ(shots_after(1), 1);
  EXPECT_EQ(shots_after(2), 2 + 15);
}

}  // namespace
}  // namespace volley::host
