// Every target's seeds, whole and damaged, with no need for libFuzzer.
#include <gtest/gtest.h>

#include "server/sim/random.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage): GoogleTest finds it.
void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class Corpus : public testing::TestWithParam<Target> {};

TEST_P(Corpus, EverySeedGetsPastEveryCheck) {
  const Inputs seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t at = 0; at < seeds.size(); ++at)
    EXPECT_TRUE(GetParam().run(seeds[at])) << "seed " << at + 1;
}

TEST_P(Corpus, DamagedSeedsDoNoHarmAndSomeAreRefused) {
  constexpr int rounds = 300;
  const Inputs seeds = GetParam().seeds();
  sim::Random random{1};
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    std::string input = seeds[round % seeds.size()];
    for (int changes = random.between(1, 4); changes > 0; --changes) {
      const std::size_t at = random.next() % input.size();
      input[at] = static_cast<char>(input[at] ^ 1 << random.between(0, 7));
    }
    if (!GetParam().run(input)) ++refused;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Corpus, testing::ValuesIn(all_targets()));

}  // namespace
}  // namespace volley::fuzz
