#include "server/pool/pool.hpp"

#include <gtest/gtest.h>

namespace volley::pool {
namespace {

class Pools : public testing::Test {
 protected:
  struct Number {
    using Type = int;
  };
  using NumberPool = Pool<Number>;

  static std::vector<Handle> take(NumberPool& pool, int count, Cap cap = Cap::hard) {
    std::vector<Handle> handles;
    for (int number = 0; number < count; ++number) {
      const Taken taken = pool.take(cap, number);
      if (!taken.refusal) handles.push_back(taken.handle);
    }
    return handles;
  }

  static void release(NumberPool& pool, const std::vector<Handle>& handles) {
    for (const Handle handle : handles) EXPECT_TRUE(pool.release(handle));
  }

  Group group;
};

TEST_F(Pools, DefaultsAre80And100And512AndPrewarmed) {
  const NumberPool pool({}, group);
  EXPECT_EQ(pool.caps().hard_cap(), 80U);
  EXPECT_EQ(pool.caps().soft_cap(), 100U);
  EXPECT_EQ(pool.caps().recycle_bin(), 512U);
  EXPECT_EQ(pool.stats(), (Stats{.parked = 100, .created = 100}));
}

TEST_F(Pools, ReleasesBeyondTheBinAreDiscarded) {
  NumberPool pool({.hard_cap = 600, .soft_cap = 600, .recycle_bin = 512, .prewarm = 0}, group);
  release(pool, take(pool, 600));
  EXPECT_EQ(pool.stats(),
            (Stats{.parked = 512, .created = 600, .taken = 600, .released = 600, .discarded = 88}));
}

TEST_F(Pools, SlotParkedLastIsTakenFirst) {
  NumberPool pool({}, group);
  const auto handles = take(pool, 5);
  release(pool, {handles[1], handles[4], handles[2]});
  const auto again = take(pool, 3);
  EXPECT_EQ(again[0].slot, handles[2].slot);
  EXPECT_EQ(again[1].slot, handles[4].slot);
  EXPECT_EQ(again[2].slot, handles[1].slot);
}

TEST_F(Pools, PrewarmedSlotIsNotReusedUntilItsSecondLife) {
  NumberPool pool({}, group);
  release(pool, take(pool, 10));
  EXPECT_EQ(pool.stats().reused, 0U);
  take(pool, 15);
  EXPECT_EQ(pool.stats().reused, 10U);
  EXPECT_EQ(pool.stats().created, 100U);
}

TEST_F(Pools, PrewarmIsATotalWithinTheCapAndTheBin) {
  NumberPool pool({.soft_cap = 100, .recycle_bin = 200, .prewarm = 0}, group);
  take(pool, 10);
  pool.prewarm(30);
  EXPECT_EQ(pool.stats().parked, 20U);
  pool.prewarm(5);
  EXPECT_EQ(pool.stats().created, 30U);
  pool.prewarm(1000);
  EXPECT_EQ(pool.stats().created, 100U);
  pool.set_max(0);
  pool.prewarm(1000);
  EXPECT_EQ(pool.stats().created, 200U);
}

TEST_F(Pools, StaleHandleResolvesToNothingWhateverBecomesOfItsSlot) {
  for (const std::uint32_t bin : {0, 512}) {
    NumberPool pool({.recycle_bin = bin}, group);
    const Handle stale = take(pool, 1)[0];
    pool.release(stale);
    EXPECT_FALSE(pool.find(stale));

    const Handle next = take(pool, 1)[0];
    ASSERT_EQ(next.slot, stale.slot);
    const Stats before = pool.stats();
    EXPECT_FALSE(pool.release(stale));
    EXPECT_EQ(pool.stats(), before);
    EXPECT_TRUE(pool.find(next));
  }
}

TEST_F(Pools, NullHandleAndAnotherPoolsResolveToNothingAcrossTheWrap) {
  group.last_generation = UINT32_MAX;
  NumberPool pool({}, group);
  NumberPool other({}, group);
  take(pool, 1);
  EXPECT_FALSE(pool.find({}));
  EXPECT_FALSE(pool.find(take(other, 1)[0]));
}

TEST_F(Pools, SetMaxClampsTheHardCapAndKillsNothing) {
  NumberPool pool({}, group);
  take(pool, 50);
  pool.set_max(20);
  EXPECT_EQ(pool.size(), 50U);
  EXPECT_EQ(pool.caps().hard_cap(), 20U);
  EXPECT_EQ(pool.take(Cap::hard, 0).refusal, Refusal::hard_cap);
  EXPECT_EQ(pool.take(Cap::soft, 0).refusal, Refusal::soft_cap);
  pool.set_max(200);
  EXPECT_EQ(pool.caps().hard_cap(), 80U);
}

TEST_F(Pools, MaxOfZeroLeavesOnlyTheRoomsCapWhichAllItsPoolsShare) {
  group.max_active = 300;
  NumberPool pool({}, group);
  pool.set_max(0);
  {
    NumberPool other({}, group);
    take(other, 50);
    EXPECT_EQ(take(pool, 400).size(), 250U);
    EXPECT_EQ(pool.stats().refused(Refusal::room_cap), 150U);
  }
  EXPECT_EQ(take(pool, 400).size(), 50U);
}

TEST_F(Pools, MemoryFollowsTheCount) {
  NumberPool pool({.hard_cap = 0, .soft_cap = 0, .recycle_bin = 64, .prewarm = 0}, group);
  const auto handles = take(pool, 10'000);
  const std::size_t at_peak = pool.storage_bytes();
  EXPECT_GT(at_peak, 10'000 * sizeof(int));
  release(pool, handles);
  EXPECT_LT(pool.storage_bytes(), at_peak / 10);
}

TEST_F(Pools, SideStorageStaysPutWhileRowsMoveAndGoesWithItsSlot) {
  NumberPool pool({.hard_cap = 0, .soft_cap = 0, .recycle_bin = 0, .prewarm = 0}, group);
  std::vector<Handle> handles = take(pool, 100);
  const std::size_t without_side_storage = pool.storage_bytes();
  const Handle last = handles.back();
  const int* side_storage = pool.side_storage(last, 7);
  for (const Handle handle : std::span(handles).first(99)) pool.side_storage(handle, 1);
  EXPECT_GT(pool.storage_bytes(), without_side_storage + 100 * sizeof(SlotTable::SideCell));

  handles.pop_back();
  release(pool, handles);
  EXPECT_EQ(pool.find(last), 0U);
  EXPECT_EQ(*side_storage, 7);
  pool.release(last);
  EXPECT_LT(pool.storage_bytes(), sizeof(SlotTable::SideCell));
}

TEST_F(Pools, PoolThatEndsReleasesAndDiscardsAllItHolds) {
  NumberPool pool({}, group);
  take(pool, 30);
  EXPECT_EQ(pool.stats().ended(),
            (Stats{.created = 100, .taken = 30, .released = 30, .discarded = 100}));
}

}  // namespace
}  // namespace volley::pool
