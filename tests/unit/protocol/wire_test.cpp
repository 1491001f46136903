#include <gmock/gmock.h>

#include "protocol/link/packet.hpp"
#include "protocol/wire/draft.hpp"
#include "protocol/wire/packets.hpp"
#include "server/sim/random.hpp"

namespace volley::wire {
namespace {

using testing::UnorderedElementsAreArray;

class Wire : public testing::Test {
 protected:
  Wire() { draft.begin(codec, now); }

  Snapshot decoded() {
    const link::Bytes payload = draft.write(builder);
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
    const int choice = random.between(0, 9);
    if (choice == 0) {
      const Death death{id - random.between(0, 100'000), now - random.between(0, 4095)};
      return keep(draft.add(death), added.deaths, death);
    }
    if (choice == 1) {
      const Vitals vitals{seat, true, 65535, 1, 2};
      return keep(draft.add(vitals), added.vitals, vitals);
    }
    const Pose pose{seat, Vec::units(100 + seat, 50), Vec::units(3, -2), 9};
    const int age = random.between(0, choice == 2 ? 4095 : 4);
    const Launch launch{.id = id,
                        .tick = now - age,
                        .origin = choice <= 3 ? anywhere() : pose.position - pose.step * age,
                        .angle = {static_cast<std::uint16_t>(random.next())},
                        .kind = static_cast<BulletKindIndex>(random.between(0, 39)),
                        .seat = seat};
    return keep(draft.add(launch, &pose), added.launches, launch);
  }

  Arena arena{Vec::units(Arena::max_side_units, 4096)};
  Codec codec{arena, 8, 40};
  Tick now{2};  // Ages reach back across the wrap.
  sim::Random random{1};
  Draft draft;
  flatbuffers::FlatBufferBuilder builder;
  std::size_t size = 0;
};

TEST_F(Wire, FullDatagramOfAnyMixFitsAndDecodesToWhatWasAdded) {
  for (int round = 0; round < 300; ++round) {
    draft.begin(codec, now);
    Snapshot added;
    LifeId id = LifeId{} - random.between(0, 300);
    link::ReliableSender stream(4096);
    ASSERT_TRUE(stream.push(std::vector<std::uint8_t>(random.between(0, 1300))));
    if (round % 3 == 0) draft.add_chunk(stream, 0);
    for (int refused = 0; refused < 20;) refused += add_anything(added, id) ? 0 : 1;

    const Snapshot snapshot = decoded();
    ASSERT_LE(size, link::max_payload_size);
    ASSERT_GE(size, link::max_payload_size - 24);
    ASSERT_TRUE(std::ranges::is_permutation(snapshot.launches, added.launches));
    ASSERT_EQ(snapshot.deaths, added.deaths);
    ASSERT_EQ(snapshot.vitals, added.vitals);
  }
}

TEST_F(Wire, LaunchFromItsShootersPoseTakesFourBytes) {
  const Pose pose{.seat = 2, .position = Vec::units(100, 100), .step = Vec::units(3, 0)};
  const Launch first{.id = {5}, .tick = now, .origin = pose.position, .seat = 2};
  const Launch second{.id = {6}, .tick = now - 1, .origin = Vec::units(97, 100), .seat = 2};
  draft.add(first, &pose);
  decoded();
  const std::size_t before = size;
  draft.add(second, &pose);
  EXPECT_THAT(decoded().launches, UnorderedElementsAreArray({first, second}));
  EXPECT_EQ(size - before, 4U);
}

TEST_F(Wire, StepTooLongForAPoseLeavesLaunchesExact) {
  const Pose pose{.position = Vec::units(500, 100), .step = Vec::units(200, 0)};
  const Launch launch{.tick = now - 1, .origin = Vec::units(300, 100)};
  draft.add(pose);
  draft.add(launch, &pose);
  EXPECT_THAT(decoded().launches, testing::ElementsAre(launch));
}

TEST_F(Wire, IdOutOfReachWaitsForAnotherDatagram) {
  EXPECT_TRUE(draft.add(Death{{1'000'000}, now}));
  EXPECT_FALSE(draft.add(Death{{1}, now}));
  EXPECT_EQ(decoded().deaths.size(), 1U);
}

TEST_F(Wire, PosesOfTheLargestRoomFitOneDatagram) {
  for (int seat = 0; seat < max_seats; ++seat) {
    EXPECT_TRUE(draft.add(Pose{.seat = static_cast<Seat>(seat)}));
  }
}

TEST_F(Wire, RecordThatTheGameCannotHaveIsRefused) {
  const auto decodes = [&](const auto&... record) {
    draft.begin(codec, now);
    draft.add(record...);
    Snapshot snapshot;
    return codec.unpack(*verified<fb::ServerPacket>(draft.write(builder)), snapshot);
  };
  EXPECT_TRUE(decodes(Launch{.tick = now, .kind = 39, .seat = 7}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .kind = 40}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .seat = 8}, nullptr));
  EXPECT_FALSE(decodes(Launch{.tick = now, .origin = Vec::units(0, 5000)}, nullptr));
  EXPECT_FALSE(decodes(Pose{.seat = 8}));
  EXPECT_FALSE(decodes(Vitals{.seat = 8}));
}

}  // namespace
}  // namespace volley::wire
