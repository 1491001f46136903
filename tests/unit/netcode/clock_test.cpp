// When a client's intents take effect, with production code at both ends.
#include <gmock/gmock.h>

#include "tests/support/match.hpp"

namespace volley::test {
namespace {

// Gives each tick an aim of its own, so that the one which the server applies tells its stamp.
class Clocks : public testing::Test {
 protected:
  /// The share of the next ticks that got the intent which was meant for them.
  double share_on_time(int ticks) {
    std::map<Tick, Angle> stamped;
    int on_time = 0;
    for (int tick = -60; tick < ticks; ++tick) {
      member.client.set_intent({.aim = Angle::wrapped(++aims)});
      match.run();
      stamped[member.prediction().tick()] = member.screen().own().aim;
      if (tick >= 0 && stamped[match.world().tick] == avatar(match.world(), 0).aim()) ++on_time;
    }
    return static_cast<double>(on_time) / ticks;
  }

  [[nodiscard]] std::int32_t lead() { return member.prediction().tick() - match.world().tick; }

  Match match;
  Match::Member& member = match.join();
  int aims = 0;
};

TEST_F(Clocks, LeadFollowsTheLatencyUpAndDownAndIsNoLongerThanItNeeds) {
  for (const auto delay : {0ms, 100ms, 400ms, 20ms}) {
    match.network.conditions.delay = delay;
    match.run(600);
    EXPECT_EQ(share_on_time(120), 1) << delay.count();
    EXPECT_LE(lead(), delay * 60 / 1s + 6) << delay.count();
  }
}

TEST_F(Clocks, NearlyEveryIntentIsOnTimeOnAPoorLink) {
  match.network.conditions = poor_link;
  match.run(300);
  EXPECT_GT(share_on_time(3000), 0.98);
  EXPECT_LE(lead(), 13);
}

TEST_F(Clocks, ClientIsBackInStepSoonAfterTheServerHasStalled) {
  match.network.conditions = far_away;
  match.run(300);
  match.is_server_stalled = true;
  match.run(150);
  match.is_server_stalled = false;
  match.run(30);
  EXPECT_EQ(share_on_time(120), 1);
  EXPECT_LE(lead(), 11);
  EXPECT_LT(member.replica().tick().value() - member.screen().player_time().tick, 5);
}

TEST_F(Clocks, HeldIntentLapsesAfterAQuarterOfASecondOfSilence) {
  match.place(0, Vec::units(100, 100));
  member.client.set_intent({.throttle = 255, .buttons = fire_button});
  match.run(60);
  match.network.tap = [&](const Datagram& sent) { return sent.from != member.socket.address(); };
  const Tick last_stamp = member.prediction().tick();
  ASSERT_TRUE(match.run_until([&] { return avatar(match.world(), 0).velocity() == Vec{}; }, 1s));
  EXPECT_THAT(match.world().tick - last_stamp, testing::AllOf(testing::Ge(14), testing::Le(16)));
  const std::uint64_t shots = match.report().bullets.taken;
  match.run(60);
  EXPECT_EQ(match.report().bullets.taken, shots);
}

// Which of the three packets with the press get through, as bits, and on which of two ticks it is
// made.
class OnePress : public testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(OnePress, ActsOnceAcrossAStall) {
  const auto [delivered, phase] = GetParam();
  // So fast that it would fire in every tick for which the press was held or repeated.
  Match match(duel_with_shots_per_tick(1));
  Match::Member& member = match.join();
  match.run(120 + phase);

  std::vector<Datagram> held;
  match.network.tap = [&](const Datagram& sent) {
    if (sent.from == member.socket.address()) held.push_back(sent);
    return sent.from != member.socket.address();
  };
  member.client.set_intent({.aim = Angle::degrees(90), .buttons = fire_button});
  member.client.set_intent({.aim = Angle::degrees(90)});
  match.run();
  const Tick pressed = member.prediction().tick();
  ASSERT_TRUE(match.run_until([&] { return held.size() == 3; }));
  ASSERT_GT(match.world().tick, pressed) << "the press must be late";
  ASSERT_EQ(match.report().bullets.taken, 0U);

  match.network.tap = nullptr;
  for (std::size_t packet = 0; packet < held.size(); ++packet) {
    if ((delivered >> packet & 1) != 0) match.network.send(held[packet]);
    match.run(packet == 0 ? 1 : 0);
  }
  match.run(30);
  EXPECT_EQ(match.report().bullets.taken, 1U);
  using Kind = client::ShotEvent::Kind;
  EXPECT_THAT(member.shots,
              testing::ElementsAre(testing::Field(&client::ShotEvent::kind, Kind::predicted),
                                   testing::Field(&client::ShotEvent::kind, Kind::confirmed)));
}

INSTANTIATE_TEST_SUITE_P(Packets, OnePress,
                         testing::Combine(testing::Values(0b111, 0b001, 0b010, 0b100),
                                          testing::Values(0, 1)));

}  // namespace
}  // namespace volley::test
