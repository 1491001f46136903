#include <gmock/gmock.h>

#include "protocol/link/packet.hpp"
#include "protocol/wire/packet_builder.hpp"
#include "protocol/wire/packets.hpp"
#include "server/sim/random.hpp"

namespace volley::wire {
namespace {

using testing::UnorderedElementsAreArray;

class Wire : public testing::Test {
 protected:
  Wire() { packet.begin(codec, now, form); }

  Snapshot decoded() {
    const link::Bytes payload = packet.write(builder);
    size = payload.size();
    Snapshot snapshot;
    EXPECT_TRUE(codec.unpack(*verified<fb::ServerPacket>(payload), snapshot));
    return snapshot;
  }

  Vec anywhere() {
    return arena.snap({{random.between(0, arena.size().x.raw)}, {random.between(0, 1 << 20)}});
  }

  // Adds a record of a random kind, and notes it if it fits.
  bool add_anything(Snapshot& added, LifeId& id) {
    const auto keep = [](bool fits, auto& records, const auto& record) {
      if (fits) records.push_back(record);
      return fits;
    };
    const auto seat = static_cast<Seat>(random.between(0, 7));
    id = id + random.between(1, 3);
    const int choice = random.between(0, 15);
    if (choice == 0) {
      const Death death{id - random.between(0, 100'000), now - random.between(0, 2047)};
      return keep(packet.add(death), added.deaths, death);
    }
    if (choice == 1) {
      const Vitals vitals{seat, true, 65535, 1, 2, 15, seat % 2 == 0};
      return keep(packet.add(vitals), added.vitals, vitals);
    }
    if (choice >= 10) return add_rarer(choice, added, id, keep);
    const Pose pose{seat, Vec::units(100 + seat, 50), Vec::units(3, -2), 9};
    const int age = random.between(0, choice == 2 ? 4095 : 4);
    const Launch launch{.id = id,
                        .tick = now - age,
                        .origin = choice <= 3 ? anywhere() : pose.position - pose.step * age,
                        .angle = {static_cast<std::uint16_t>(random.next())},
                        .kind = static_cast<BulletKindIndex>(random.between(0, 39)),
                        .seat = seat};
    if (std::ranges::count(added.poses, pose) == 0 && !keep(packet.add(pose), added.poses, pose))
      return false;
    return keep(packet.add(launch), added.launches, launch);
  }

  template <class Keep>
  bool add_rarer(int choice, Snapshot& added, LifeId& id, Keep keep) {
    const auto byte = [&](int most = 255) {
      return static_cast<std::uint8_t>(random.between(0, most));
    };
    const Angle angle = Angle::wrapped(random.between(0, 65535));
    const Fixed speed = drift_speed({random.between(0, max_speed.raw)});
    const EntityId entity{static_cast<std::uint32_t>(random.next())};
    const auto seldom = [&](std::uint8_t age) {
      return byte(3) == 0 ? std::optional(age) : std::nullopt;
    };
    if (choice == 10) {
      const auto clock = static_cast<std::uint16_t>(random.between(0, 200));
      const Course course{now - random.between(0, 4095),
                          clock < 100 ? anywhere() : Vec{},
                          speed,
                          clock < 100 ? EntityId{} : entity,
                          angle,
                          clock,
                          byte(max_bounces)};
      const Revision revision{id, course, byte(39), no_seat};
      return keep(packet.add(revision), added.revisions, revision);
    }
    if (choice == 11) {
      const EntityState state{
          entity, now - byte(), anywhere(), speed,         EntityState::nearest_heading(angle),
          65535,  byte(4),      byte(),     seldom(byte())};
      return keep(packet.add(state), added.entities, state);
    }
    if (choice == 12) return keep(packet.add(Removal{entity}), added.removals, Removal{entity});
    if (choice == 13) {
      const Flash flash{now - byte(127), anywhere(), anywhere(),
                        angle.raw,       byte(39),   static_cast<Flash::Shape>(byte(1))};
      return keep(packet.add(flash), added.flashes, flash);
    }
    // A lone lob, or some of a shot's pellets.
    const Fan fan = choice == 14 ? Fan{} : Fan{angle, angle + angle, byte(), byte(), 20};
    const wire::Run run{{id, now - byte(), anywhere(), angle, byte(39), byte(7), byte(254),
                         byte(choice == 14 ? 0 : 15), fan}};
    bool fits = true;
    for (int pellet = 0; pellet < std::min<int>(fan.pellets, 5); ++pellet) {
      fits = keep(packet.add(run.at(pellet)), added.launches, run.at(pellet));
    }
    id = id + 5;
    return fits;
  }

  Arena arena{Vec::units(Arena::max_side_units, 4096)};
  // Each kind is steered at first, and attached from the age of 100.
  Ballistics kind{{{.movement = Movement::steered}, {.movement = Movement::orbit, .from_age = 100}},
                  4000};
  Codec codec{{.arena = arena,
               .seats = 8,
               .bullets = std::vector(40, kind),
               .entity_kinds = std::vector<GameLayout::EntityKind>(5, {Fixed::units(2), 100}),
               .weapons = 3,
               .player_speed = Fixed::units(4),
               .tolerance = Fixed::units(2)}};
  Form form = Form::plain;
  Tick now{2};  // Ages reach back across the wrap.
  sim::Random random{1};
  PacketBuilder packet;
  flatbuffers::FlatBufferBuilder builder;
  std::size_t size = 0;
};

TEST_F(Wire, FullDatagramOfAnyMixFitsAndDecodesToWhatWasAdded) {
  for (int round = 0; round < 300; ++round) {
    packet.begin(codec, now, form);
    Snapshot added;
    LifeId id = LifeId{} - random.between(0, 300);
    link::ReliableSender stream(4096);
    ASSERT_TRUE(stream.push(std::vector<std::uint8_t>(random.between(0, 1300))));
    if (round % 3 == 0) packet.add_chunk(stream, 0);
    for (int refused = 0; refused < 20;) refused += add_anything(added, id) ? 0 : 1;

    const Snapshot snapshot = decoded();
    ASSERT_LE(size, link::max_payload_size);
    ASSERT_GE(size, link::max_payload_size - 24);
    ASSERT_TRUE(std::ranges::is_permutation(snapshot.launches, added.launches));
    ASSERT_EQ(snapshot.deaths, added.deaths);
    ASSERT_EQ(snapshot.vitals, added.vitals);
    ASSERT_EQ(snapshot.revisions, added.revisions);
    ASSERT_EQ(snapshot.entities, added.entities);
    ASSERT_EQ(snapshot.removals, added.removals);
    ASSERT_EQ(snapshot.flashes, added.flashes);
  }
}

TEST_F(Wire, OnlyThePoseOfAPlayerWhoTeleportedSaysSo) {
  const std::vector<Pose> poses{{.seat = 1}, {.seat = 7, .ticks_since_teleport = 0}, {.seat = 3}};
  for (const Pose& pose : poses) ASSERT_TRUE(packet.add(pose));
  EXPECT_EQ(decoded().poses, poses);
}

TEST_F(Wire, LaunchFromItsShootersPoseTakesFourBytes) {
  const Pose pose{.seat = 2, .position = Vec::units(100, 100), .step = Vec::units(3, 0)};
  const Launch first{.id = {5}, .tick = now, .origin = pose.position, .seat = 2};
  const Launch second{.id = {6}, .tick = now - 1, .origin = Vec::units(97, 100), .seat = 2};
  packet.add(pose);
  packet.add(first);
  decoded();
  const std::size_t before = size;
  packet.add(second);
  EXPECT_THAT(decoded().launches, UnorderedElementsAreArray({first, second}));
  EXPECT_EQ(size - before, 4U);
}

TEST_F(Wire, ShotOfAnyNumberOfPelletsTakesTwentyBytes) {
  const auto add_shot = [&](LifeId id) {
    const wire::Run shot{
        {.id = id, .tick = now, .fan = {.arc = {60000}, .jitter = 9, .pellets = 255}}};
    for (int pellet = 0; pellet < 255; ++pellet) packet.add(shot.at(pellet));
  };
  add_shot({0});
  decoded();
  const std::size_t before = size;
  add_shot({255});
  EXPECT_EQ(decoded().launches.size(), 510U);
  EXPECT_EQ(size - before, 20U);
}

TEST_F(Wire, YoungLaunchFromAnywhereTakesTenBytesAndAnOldOneTwelve) {
  const auto bytes_for_two_more = [&](int age) {
    packet.begin(codec, now, form);
    std::vector<Launch> launches;
    std::size_t before = 0;
    for (std::uint32_t id = 0; id < 4; ++id) {
      if (id == 2) before = size;
      packet.add(launches.emplace_back(
          Launch{.id = {id - 2}, .tick = now - age, .origin = anywhere(), .seat = no_seat}));
      EXPECT_EQ(decoded().launches, launches);
    }
    return size - before;
  };
  EXPECT_EQ(bytes_for_two_more(255), 20U);
  EXPECT_EQ(bytes_for_two_more(256), 24U);
}

TEST_F(Wire, ExitsAreKeptApartFromDeathsAndRemovals) {
  packet.add(BulletExit{{7}});
  packet.add(EntityExit{{8}});
  const Snapshot snapshot = decoded();
  EXPECT_THAT(snapshot.bullet_exits, testing::ElementsAre(BulletExit{{7}}));
  EXPECT_THAT(snapshot.entity_exits, testing::ElementsAre(EntityExit{{8}}));
  EXPECT_TRUE(snapshot.deaths.empty() && snapshot.removals.empty());
}

TEST_F(Wire, OwnStateStampedOverAnothersKeepsNothingOfIt) {
  Own rich{.condition = Own::Condition::is_protected,
           .life = 3,
           .remainder = {{-2048}, {2047}},
           .dash = {2, 3, 40, {9}},
           .speed = {5000},
           .pellets = -2,
           .input = InputReport{now - 4, -30}};
  for (WeaponIndex weapon = 0; weapon < 3; ++weapon)
    rich.arms.push_back({{77}, 65535, weapon, 255});
  OwnShape shape;
  shape.widen_for(rich);
  packet.begin(codec, now, form, shape);
  const std::span<std::uint8_t> payload = packet.write(builder);

  for (const Own& own : {rich, Own{}}) {
    stamp_own(payload, own);
    Snapshot snapshot;
    ASSERT_TRUE(codec.unpack(*verified<fb::ServerPacket>(payload), snapshot));
    const Own got = snapshot.own.value();
    const auto fields = [](const Own& one) {
      return std::tuple(one.condition, one.life, one.remainder, one.dash.cooldown_ticks_left,
                        one.dash.heading, one.speed, one.pellets, one.input, one.arms.size());
    };
    EXPECT_EQ(fields(got), fields(own));
    EXPECT_TRUE(std::ranges::equal(got.arms, own.arms, {}, &Arm::shots, &Arm::shots));
  }
  EXPECT_EQ(items(verified<fb::ServerPacket>(payload)->more_arms())[1].shots(), 0);
}

TEST_F(Wire, IntentKeepsEachOfItsButtons) {
  for (int button = 0; button < max_buttons; ++button) {
    const Intent intent{{1}, {2}, 3, static_cast<Buttons>(1U << button), 4};
    EXPECT_EQ(Codec::unpack(Codec::pack(intent)), intent);
  }
}

TEST_F(Wire, StepTooLongForAPoseLeavesLaunchesExact) {
  const Pose pose{.position = Vec::units(500, 100), .step = Vec::units(200, 0)};
  const Launch launch{.tick = now - 1, .origin = Vec::units(300, 100)};
  packet.add(pose);
  packet.add(launch);
  EXPECT_THAT(decoded().launches, testing::ElementsAre(launch));
}

TEST_F(Wire, IdOutOfReachWaitsForAnotherDatagram) {
  EXPECT_TRUE(packet.add(Death{{1'000'000}, now}));
  EXPECT_FALSE(packet.add(Death{{1}, now}));
  EXPECT_EQ(decoded().deaths.size(), 1U);
}

TEST_F(Wire, DeathSharesTheShortLaunchesVectorAndAVeryOldOneStillArrives) {
  const Pose pose{.seat = 2, .position = Vec::units(100, 100)};
  packet.add(pose);
  packet.add(Launch{.id = {5}, .tick = now, .origin = pose.position, .seat = 2});
  decoded();
  const std::size_t before = size;
  packet.add(Death{{3}, now - 4095});
  EXPECT_THAT(decoded().deaths, testing::ElementsAre(Death{{3}, now - 2047}));
  EXPECT_EQ(size - before, 4U);
}

TEST_F(Wire, PosesOfTheLargestRoomFitOneDatagram) {
  for (int seat = 0; seat < max_seats; ++seat) {
    EXPECT_TRUE(packet.add(Pose{.seat = static_cast<Seat>(seat)}));
  }
}

TEST_F(Wire, RecordThatTheGameCannotHaveIsRefused) {
  const auto decodes = [&](const auto&... record) {
    packet.begin(codec, now, form);
    packet.add(record...);
    Snapshot snapshot;
    return codec.unpack(*verified<fb::ServerPacket>(packet.write(builder)), snapshot);
  };
  EXPECT_TRUE(decodes(Launch{.tick = now, .kind = 39, .seat = 7}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .kind = 40}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .seat = 8}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .origin = Vec::units(0, 5000)}, nullptr));
  EXPECT_FALSE(decodes(Pose{.seat = 8}));
  EXPECT_FALSE(decodes(Vitals{.seat = 8}));
  EXPECT_FALSE(decodes(Revision{.course = {.tick = now}, .kind = 40}));
  EXPECT_FALSE(decodes(Revision{.course = {.tick = now, .clock = 4000}}));
  EXPECT_FALSE(decodes(EntityState{.tick = now, .kind = 5}));
  EXPECT_FALSE(decodes(Flash{.tick = now, .kind = 40}));
  EXPECT_FALSE(decodes(Launch{.tick = now, .pellet = 3, .fan = {.pellets = 3}}));
}

}  // namespace
}  // namespace volley::wire
