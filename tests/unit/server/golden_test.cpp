// Also built into programs of their own, with the simulation at other optimisation levels.
#include <gtest/gtest.h>

#include "tests/support/random_arsenal.hpp"

namespace volley::test {
namespace {

// Every compiler, optimisation level and instruction set must reach these. Those of the first
// release's keys never change. The others do with `sim::version`, or when a behaviour or a part
// is added.
TEST(GoldenHash, IsReachedWithTheWidestAndWithTheBaselineInstructions) {
  for (const sim::MoveBlock move_block : {sim::fastest_move(), sim::baseline_move()}) {
    const auto hash_of = [&](std::uint64_t seed, Keys keys) {
      return play_random_match(seed, Warmth::cold, move_block, keys).hashes.back();
    };
    EXPECT_EQ(hash_of(1, Keys::of_first_release), 653164783938076023U);
    // This one packs a crowd, which the first release did not keep apart.
    EXPECT_EQ(hash_of(2, Keys::of_first_release), 9922284748842857563U);
    EXPECT_EQ(hash_of(1, Keys::all), 12874595272097424383U);
  }
}

}  // namespace
}  // namespace volley::test
