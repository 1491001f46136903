// The benchmark's games keep to their bytes, and their replicas to the tolerance. On the simulated
// clock, bytes do not depend on the machine.
#include <gmock/gmock.h>

#include "tests/support/auditor.hpp"

namespace volley::test {
namespace {

struct Load {
  std::string game;
  int bots = 0;
  int most_bytes = 0;  // For each client and second, from the tenth second.
};

class Bandwidth : public testing::TestWithParam<Load> {};

TEST_P(Bandwidth, KeepsToItsBytesAndStaysRightAtFivePercentLossBesideAClientOfTheFirstVersion) {
  const Load& load = GetParam();
  Match match(workload(load.game));
  for (int bot = 0; bot < load.bots; ++bot) match.add_bot();
  const client::Client& first = match.members[0].client;
  match.run(10 * 60);
  const std::uint64_t before = first.payload_bytes();
  match.run(5 * 60);
  EXPECT_LE((first.payload_bytes() - before) / 5, load.most_bytes);

  match.network.conditions = poor_link;
  match.run(30);
  Match::Member& last = match.members.back();
  last.client.leave(match.network.now().steady);
  match.run(30);
  const auto audit = [&match](int ticks) {
    const Auditor auditor(match);
    match.run(ticks);
    EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
    return auditor.findings().audits.size();
  };
  EXPECT_EQ(audit(60), load.bots - 1);
  match.members_version = match.game.network.least_version;
  match.add_bot();
  EXPECT_EQ(audit(120), load.bots);
}

INSTANTIATE_TEST_SUITE_P(Each, Bandwidth,
                         testing::Values(Load{"swarm", 4, 30'000}, Load{"missiles", 8, 15'000},
                                         Load{"curtain", 4, 8'000}, Load{"rooms8", 8, 4'000},
                                         Load{"siege", 6, 10'000}),
                         [](const auto& test) { return test.param.game; });

}  // namespace
}  // namespace volley::test
