// What a client foresees of blockers, momentum and weapons, 150 ms from its server.
#include <gmock/gmock.h>

#include "server/sim/entities/parts/walking.hpp"
#include "tests/support/auditor.hpp"
#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

using Verdict = client::ShotEvent::Kind;

class Foresight : public testing::Test {
 protected:
  /// The player stands at (500, 500), with those entities around.
  Match::Member& start(const std::string& text, std::string_view rate = "10",
                       const std::vector<std::pair<std::string, Vec>>& entities = {}) {
    match_.emplace(range_game(
        "bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 10 }\n" + text, rate));
    auditor.emplace(match());
    match().network.conditions = far_away;
    Match::Member& member = match().join();
    match().direct([&](sim::World& world) {
      for (const auto& [kind, position] : entities) refs.push_back(spawn(world, kind, position));
    });
    match().place(0, Vec::units(500, 500));
    match().run(120);
    corrections_ = member.prediction().corrections();
    return member;
  }

  void hold(const Intent& intent, int ticks) {
    match().members[0].client.set_intent(intent);
    match().run(ticks);
  }

  [[nodiscard]] Match& match() { return match_.value(); }
  [[nodiscard]] std::uint64_t corrections() {
    return match().members[0].prediction().corrections() - corrections_;
  }
  [[nodiscard]] std::ptrdiff_t shots(Verdict kind) {
    return std::ranges::count(match().members[0].shots, kind, &client::ShotEvent::kind);
  }

  /// Also that the server has fired no shot that was not predicted.
  void expect_every_shot_confirmed(int least) {
    hold({}, 60);
    EXPECT_GE(shots(Verdict::predicted), least);
    EXPECT_EQ(shots(Verdict::confirmed), shots(Verdict::predicted));
    EXPECT_EQ(std::ssize(match().members[0].shots), 2 * shots(Verdict::predicted));
    EXPECT_EQ(sim::player_bullet_stats(match().world()).taken,
              static_cast<std::uint64_t>(shots(Verdict::predicted)));
  }

  std::vector<sim::EntityRef> refs;
  std::optional<Auditor> auditor;

 private:
  std::optional<Match> match_;
  std::uint64_t corrections_ = 0;
};

constexpr auto door = "entities.door = { size = [16, 400], blocks = ['bodies', 'bullets'] }\n";

TEST_F(Foresight, WalkingAndDashingIntoAClosedDoorNeedsNoCorrection) {
  const Match::Member& member =
      start(door + std::string("player.dash = { speed = 900, duration = 0.2, cooldown = 0.4 }"),
            "10", {{"door", Vec::units(600, 500)}});
  for (int tick = 0; tick < 300; ++tick) {
    hold({.heading = Angle::degrees(tick / 15 % 2 * 20 - 10),
          .throttle = 255,
          .buttons = static_cast<Buttons>(fire_button | (tick > 60 ? dash_button : 0))},
         1);
    ASSERT_LE(member.screen().own().position.x, Fixed::units(576));
  }
  EXPECT_EQ(member.screen().own().position.x, Fixed::units(576));
  expect_every_shot_confirmed(45);
  EXPECT_EQ(corrections(), 0U);
}

TEST_F(Foresight, FlyingAShipWithRecoilNeedsNoCorrection) {
  start("player = { acceleration = 500, drag = 0.3 }\nweapons.gun.recoil = 40");
  double fastest = 0;
  for (int tick = 0; tick < 900; ++tick) {
    hold({.heading = Angle::degrees(tick / 100 * 130),
          .aim = Angle::degrees(tick * 3),
          .throttle = static_cast<std::uint8_t>(tick % 100 < 70 ? 255 : 0),
          .buttons = tick % 50 < 20 ? fire_button : Buttons{}},
         1);
    if (tick % 100 == 99)
      fastest = std::max(fastest, distance(avatar(match().world(), 0).velocity(), {}));
  }
  EXPECT_GT(fastest, 2) << "it must coast";
  expect_every_shot_confirmed(60);
  EXPECT_EQ(corrections(), 0U);
}

TEST_F(Foresight, EmptyingAndReloadingAMagazineHasNoShotRefused) {
  start("buttons = ['reload']\nweapons.gun = { magazine = 5, reload = 0.4, reserve = 22 }");
  hold({.buttons = fire_button}, 130);
  hold({.buttons = 8}, 2);
  hold({.buttons = fire_button}, 400);
  expect_every_shot_confirmed(27);
  EXPECT_EQ(shots(Verdict::predicted), 27);
  EXPECT_EQ(corrections(), 0U);
}

TEST_F(Foresight, ChargedShotShowsAsItsButtonIsLetGo) {
  const Match::Member& member = start("weapons.gun.charge = 0.5");
  hold({.buttons = fire_button}, 40);
  EXPECT_THAT(bullets_on(member.screen()), testing::IsEmpty());
  hold({}, 2);
  EXPECT_EQ(bullets_on(member.screen()).size(), 1U);
  expect_every_shot_confirmed(1);
}

TEST_F(Foresight, ChargeOutlastsAGapInTheInput) {
  start("weapons.gun.charge = 0.5");
  hold({.buttons = fire_button}, 60);
  match().network.conditions.loss_percent = 100;
  hold({.buttons = fire_button}, 40);
  match().network.conditions = far_away;
  hold({.buttons = fire_button}, 30);
  EXPECT_EQ(sim::player_bullet_stats(match().world()).taken, 0U);
  expect_every_shot_confirmed(1);
}

TEST_F(Foresight, MovingBlockerIsDrawnWhereItStopsThePlayer) {
  const Match::Member& member = start(door, "10", {{"door", Vec::units(560, 500)}});
  match().direct(
      [&](sim::World& world) { sim::set_course(world, world.find(refs[0]), {}, Fixed::units(1)); });
  hold({.throttle = 255}, 120);
  EXPECT_NEAR(distance(entities_on(member.screen()).at(0).position, member.screen().own().position),
              24, 1);
}

TEST_F(Foresight, NoBulletIsShownThatTheCapWillRefuse) {
  const Match::Member& member = start("pools.session.hard_cap = 6", "20");
  std::size_t most = 0;
  for (int tick = 0; tick < 300; ++tick) {
    hold({.buttons = fire_button}, 1);
    most = std::max(most, bullets_on(member.screen()).size());
  }
  hold({}, 60);
  // A shot is drawn in the frame of its press, just before the tick that frees its slot.
  EXPECT_EQ(most, 7U);
  const pool::Stats pool = sim::player_bullet_stats(match().world());
  EXPECT_EQ(static_cast<std::uint64_t>(shots(Verdict::confirmed)), pool.taken);
  EXPECT_GT(shots(Verdict::cap), 50);
  for (const client::ShotEvent& shot : member.shots) {
    if (shot.kind != Verdict::cap) continue;
    EXPECT_EQ(std::ranges::find(member.shots, shot.shot, &client::ShotEvent::shot)->pellets, 0);
  }
}

TEST_F(Foresight, ImpulseFromTheServerIsOneCorrection) {
  start("");
  match().direct(
      [](sim::World& world) { sim::parts::Walking::push(avatar(world, 0), Vec::units(10, 0)); });
  hold({}, 120);
  EXPECT_GT(avatar(match().world(), 0).position().x, Fixed::units(570));
  EXPECT_EQ(corrections(), 1U);
}

TEST_F(Foresight, BulletsEndAtADoorAndFlyOnOnceItIsGone) {
  const Match::Member& member = start(door, "30", {{"door", Vec::units(700, 500)}});
  const auto farthest_in = [&](int ticks) {
    Fixed farthest;
    for (int tick = 0; tick < ticks; ++tick) {
      hold({.buttons = fire_button}, 1);
      for (const client::Bullet& bullet : bullets_on(member.screen()))
        farthest = std::max(farthest, bullet.position.x);
    }
    return farthest.to_double();
  };
  EXPECT_NEAR(farthest_in(120), 687, 5);
  match().direct([&](sim::World& world) { sim::release_entity(world, refs[0]); });
  EXPECT_GT(farthest_in(60), 1050);
  EXPECT_GT(auditor.value().findings().audits.at(&member), 150);
  EXPECT_THAT(auditor.value().findings().mismatches, testing::IsEmpty());
}

}  // namespace
}  // namespace volley::test
