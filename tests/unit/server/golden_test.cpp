// Also built into programs of their own, with the simulation at other optimisation levels.
#include <gtest/gtest.h>

#include "tests/support/random_arsenal.hpp"

namespace volley::test {
namespace {

// Every compiler, optimisation level and instruction set must reach these. They change only when
// the rules do, which takes a new `sim::version`, or when a behaviour is added.
TEST(GoldenHash, IsReachedWithTheWidestAndWithTheBaselineInstructions) {
  for (const sim::MoveBlock move_block : {sim::fastest_move(), sim::baseline_move()}) {
    EXPECT_EQ(play_random_match(1, Warmth::cold, move_block).hashes.back(), 9102851175899952738U);
    EXPECT_EQ(play_random_match(2, Warmth::cold, move_block).hashes.back(), 1497137573389714477U);
  }
}

}  // namespace
}  // namespace volley::test
