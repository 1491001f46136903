// What a client is sent when there is more than its budget allows, and what can hurt it meanwhile.

#include <set>

#include <gmock/gmock.h>

#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

constexpr std::string_view slow_bullets = R"(
  player.health = 60000
  bullets.shot = { speed = 120, lifetime = 20, radius = 4, damage = 1, bounce = { times = 60 } }
)";
constexpr std::string_view tight_budget =
    "network = { bytes_per_second = 9000, min_bytes_per_second = 8000 }";
constexpr Vec middle = Vec::units(1024, 1024);

content::Game tight_game() {
  return range_game(std::string(slow_bullets) + std::string(tight_budget));
}

// The enemies' bullets, from anywhere in the box and in any direction.
void scatter(sim::World& world, int count, Fixed half_side) {
  for (int bullet = 0; bullet < count; ++bullet) {
    const Fixed x{world.random.between(-half_side.raw, half_side.raw)};
    const Fixed y{world.random.between(-half_side.raw, half_side.raw)};
    const Angle angle = Angle::wrapped(world.random.between(0, Angle::full_turn));
    sim::launch_bullet(world, sim::World::enemy_pool, pool::Cap::hard,
                       {.origin = middle + Vec{x, y}, .angle = angle});
  }
}

std::set<std::uint32_t> bullets_known_to(const Match::Member& member) {
  std::set<std::uint32_t> ids;
  member.replica().for_each_bullet(
      [&](const client::Bullet& bullet) { ids.insert(bullet.id.value); });
  return ids;
}

struct HitLog : sim::Rules {
  std::optional<sim::Health> on_hit(sim::World& world, const sim::Hit& hit) override {
    bullets.push_back(sim::find_bullet(world, hit.attack.bullet)->launch);
    return hit.damage;
  }
  std::vector<Launch> bullets;
};

TEST(Budget, WithFiveThousandBulletsItHoldsAndOwnStateAlwaysGoesAndNoDeferredBulletHits) {
  Match match(tight_game());
  const Match::Member& member = match.join();
  match.place(0, Vec::units(100, 100));
  match.direct([](sim::World& world) { scatter(world, 5000, Fixed::units(250)); });
  match.run(2);
  // Into the thick of them, so that many pass through before they can be sent.
  match.direct([](sim::World& world) { place(world, 0, middle); });
  HitLog hits;
  match.set_rules(hits);

  std::vector<std::uint64_t> bytes;
  int passed_through = 0;
  for (int tick = 0; tick < 900; ++tick) {
    // The link has no delay, so the client knows all that has been sent.
    const std::set<std::uint32_t> sent = bullets_known_to(member);
    match.run();
    for (const Launch& hit : std::exchange(hits.bullets, {}))
      ASSERT_TRUE(sent.contains(hit.id.value)) << tick;
    for (const sim::Contact& contact : match.world().scratch.contacts)
      passed_through += sent.contains(contact.id.value) ? 0 : 1;
    ASSERT_EQ(member.prediction().confirmed_tick(), member.replica().tick());
    ASSERT_LE(match.world().tick - member.prediction().confirmed_tick(), 1);
    bytes.push_back(member.client.payload_bytes());
  }
  for (std::size_t tick = 60; tick < bytes.size(); ++tick)
    ASSERT_LE(bytes[tick] - bytes[tick - 60], 9000U + 600) << tick;
  EXPECT_LE(bytes.back() - bytes.front(), 15U * 9000);
  EXPECT_GT(passed_through, 20);
  EXPECT_LT(avatar(match.world(), 0).health(), 60000 - 100);
  EXPECT_GT(match.report().replication.deferred_records, 100'000U);
  EXPECT_EQ(match.report().sessions[0].link.deferred_records,
            match.report().replication.deferred_records);
  EXPECT_TRUE(member.is_complete());
}

TEST(Budget, WhatThreatensSoonestGoesFirst) {
  Match match(tight_game());
  const Match::Member& member = match.join();
  match.place(0, Vec::units(100, 1024));
  LifeId first_threat;
  match.direct([&](sim::World& world) {
    scatter(world, 2000, Fixed::units(300));
    first_threat = world.next_life;

    for (int threat = 0; threat < 10; ++threat) {
      sim::launch_bullet(world, sim::World::enemy_pool, pool::Cap::hard,
                         {.origin = Vec::units(200 + threat, 1024), .angle = Angle::degrees(180)});
    }
  });
  ASSERT_TRUE(match.run_until([&] { return member.replica().bullets_seen() > 0; }));
  EXPECT_LT(member.replica().bullets_seen(), 100U);
  for (int threat = 0; threat < 10; ++threat)
    EXPECT_TRUE(bullets_known_to(member).contains((first_threat + threat).value));
}

TEST(Budget, NothingStarvesUnderAnEndlessStreamOfThreats) {
  Match match(range_game(std::string(tight_budget) + R"(
    bullets.shot = { speed = 60, lifetime = 0.5, radius = 4, damage = 0 })"));
  const Match::Member& member = match.join();
  match.place(0, middle);
  const auto threaten = [](sim::World& world) { scatter(world, 30, Fixed::units(60)); };
  for (int tick = 0; tick < 60; ++tick) match.direct(threaten);
  match.direct([](sim::World& world) {
    for (int enemy = 0; enemy < 20; ++enemy)
      sim::spawn_entity(world, 0, Vec::units(40 * enemy + 20, 20));
  });
  for (int tick = 0; tick < 1200 && picture_of(member.replica()).entities.size() < 20; ++tick) {
    match.direct(threaten);
    ASSERT_FALSE(member.is_complete());
  }
  EXPECT_EQ(picture_of(member.replica()).entities.size(), 20U);
}

TEST(Budget, CongestionLowersItToTheFloorAndItRecoversButChanceLossDoesNotLowerIt) {
  Match match;
  match.network.conditions = poor_link;
  match.add_bot();
  match.run(120);
  const auto mean_budget = [&](LinkConditions conditions, int settling_ticks, int ticks) {
    match.network.conditions = conditions;
    match.run(settling_ticks);
    std::int64_t sum = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      match.run();
      sum += match.report().sessions[0].link.budget_bytes_per_second;
    }
    return sum / ticks;
  };
  EXPECT_GT(mean_budget(poor_link, 0, 3000), 125'000);
  EXPECT_EQ(mean_budget({.loss_percent = 40, .delay = 75ms}, 300, 60), 32'000);
  EXPECT_EQ(mean_budget(far_away, 400, 60), 128'000);
  EXPECT_EQ(mean_budget({.delay = 250ms}, 300, 60), 32'000) << "a queue has built up";
  EXPECT_EQ(mean_budget({.delay = 250ms}, 3600, 60), 128'000) << "it was a longer route";
}

TEST(Budget, WithholdingAcksBuysNoImmunity) {
  const auto damage_taken = [](bool acknowledges) {
    Match match(range_game(std::string(slow_bullets) + "network = { bytes_per_second = 64000 }"));
    const Match::Member& member = match.join();
    match.place(0, middle);
    // A client that hears nothing has nothing to acknowledge. One in 60 keeps it from timing out.
    int sent = 0;
    match.network.tap = [&](const Datagram& datagram) {
      return acknowledges || datagram.to != member.socket.address() || ++sent % 60 == 0;
    };
    for (int second = 0; second < 20; ++second) {
      match.direct([](sim::World& world) { scatter(world, 500, Fixed::units(500)); });
      match.run(59);
    }
    EXPECT_EQ(match.report().sessions[0].link.budget_bytes_per_second,
              acknowledges ? 64'000 : 16'000);
    return 60000 - avatar(match.world(), 0).health();
  };
  const int honest = damage_taken(true);
  EXPECT_GT(honest, 100);
  EXPECT_GE(damage_taken(false), honest * 95 / 100);
}

TEST(Joining, FifteenHundredBulletsArriveWithinTwoSecondsAndNoneHurtsBefore) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    content::Game game = range_game(
        "room.view = [1280, 720]\nbullets.shot = { speed = 20, lifetime = 20, radius = 16, damage "
        "= 1 }");
    game.player_kind().player.protection_ticks = 120;
    game.player_places = {{Box::around(middle, middle)}};
    Match match(game, seed);
    match.join();
    match.place(0, Vec::units(20, 20));
    match.direct([](sim::World& world) { scatter(world, 1500, Fixed::units(250)); });
    match.network.conditions = {.loss_percent = 5, .delay = 50ms};
    const Match::Member& joiner = match.add(match.token_for({.room = "room"}));
    ASSERT_TRUE(match.run_until([&] { return match.world().player(1) != nullptr; }));

    ASSERT_TRUE(match.run_until(
        [&] { return joiner.client.playing() && bullets_known_to(joiner).size() == 1500; }, 2s));
    EXPECT_EQ(avatar(match.world(), 1).health(), 100);
    match.run(180);
    EXPECT_LT(avatar(match.world(), 1).health(), 100);
  }
}

TEST(Joining, ProtectionLastsTwoSecondsOrUntilFiringAndIsNotRenewedByReconnecting) {
  Match match(workload("rooms8"));
  int protected_ticks = 0;
  match.after_server_tick = [&] {
    const sim::Player* player = match.world().player(0);
    if (player != nullptr && player->invulnerable()) ++protected_ticks;
  };
  const Match::Member& first = match.join({.room = "room", .player = "same"});
  EXPECT_TRUE(first.replica().players()[0].vitals.invulnerable);
  match.run(60);
  match.join({.room = "room", .player = "same"});
  match.run(120);
  match.join({.room = "room", .player = "same"});
  match.run(120);
  EXPECT_EQ(protected_ticks, 120);

  Match::Member& shooter = match.join();
  shooter.client.set_intent({.buttons = fire_button});
  ASSERT_TRUE(match.run_until([&] { return match.report().bullets.taken > 0; }, 500ms));
  EXPECT_FALSE(match.world().player(shooter.seat())->invulnerable());
}

TEST(Joining, WeaponThatFiresByItselfWaitsForTheProtectionToEnd) {
  content::Game game = workload("rooms8");
  game.weapons[0].button = 0;
  Match match(game);
  match.join();
  ASSERT_TRUE(match.run_until([&] { return match.report().bullets.taken > 0; }, 3s));
  EXPECT_FALSE(match.world().player(0)->invulnerable());
}

}  // namespace
}  // namespace volley::test
