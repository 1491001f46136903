// The compact form of a datagram gives back what was put in, and a damaged one does no harm.
#include <gmock/gmock.h>

#include "protocol/wire/packet_builder.hpp"
#include "protocol/wire/packets.hpp"
#include "server/sim/random.hpp"

namespace volley::wire {
namespace {

class CompactWire : public testing::Test {
 protected:
  // Often small, since those values have codes of their own.
  template <class Integer = std::int32_t>
  Integer upto(std::int32_t most) {
    return static_cast<Integer>(
        random.between(0, random.between(0, 1) == 0 ? most : std::min(most, 2)));
  }
  bool chance() { return random.between(0, 1) == 0; }
  Vec place() {
    return arena.snap(Vec{{upto(arena.size().x.raw)}, {upto(arena.size().y.raw)}} +
                      Vec::units(upto(40), 0));
  }
  Angle angle() { return {upto<std::uint16_t>(UINT16_MAX)}; }
  Fixed speed() { return chance() ? Fixed::units(2) : drift_speed({upto(max_speed.raw)}); }
  TurnRate turn() { return {(upto(TurnRate::most >> 8) * 256 - upto(1)) * (chance() ? 1 : -1)}; }

  Plan plan() {
    Plan made;
    if (chance()) made.aim = {place(), upto<std::uint8_t>(max_phases - 1)};
    for (Tick tick = now; !made.changes.full() && chance();) {
      CourseChange change{.tick = tick = tick + upto(1000), .turn_by = angle()};
      if (chance()) change.toward = place();
      if (chance()) change.angle = angle();
      if (chance()) change.speed = speed();
      if (chance()) change.turn = turn();
      made.changes.push_back(change);
    }
    return made;
  }

  template <class Type>
  bool add(std::vector<Type>& list, const Type& record, const Plan* its_plan = nullptr) {
    if (!packet.add(record, its_plan)) return false;
    list.push_back(record);
    if (its_plan != nullptr) plans.push_back(*its_plan);
    return true;
  }

  bool add_shot() {
    Launch launch{id,      now - upto(4095),      place(),
                  angle(), upto<std::uint8_t>(2), chance() ? no_seat : upto<Seat>(99)};
    if (!added.poses.empty() && chance()) {
      const Pose& pose = added.poses[upto(static_cast<int>(added.poses.size()) - 1)];
      const std::int32_t age = upto(4);
      launch = {id, now - age, arena.snap(pose.position - pose.step * age), angle(), 0, pose.seat};
    }
    if (chance()) launch.reach = upto<std::uint8_t>(255);
    if (chance())
      launch.fan = {angle(), angle(), upto<std::uint8_t>(255), upto<std::uint8_t>(255),
                    static_cast<std::uint8_t>(2 + upto(253))};
    launch.pellet = upto<std::uint8_t>(launch.fan.pellets - 1);
    const Plan shared = plan();
    const Plan* its_plan = chance() ? &shared : nullptr;
    const bool has_speed = chance();
    for (int index = 0, count = 1 + upto(launch.fan.pellets - launch.pellet - 1); index < count;
         ++index) {
      Launch pellet = wire::Run{launch}.at(index);
      if (has_speed) pellet.speed = LaunchSpeed::of(speed());
      if (!add(added.launches, pellet, its_plan)) return false;
      id = pellet.id;
    }
    return true;
  }

  bool add_revision() {
    Course course{.tick = now - upto(4095),
                  .speed = speed(),
                  .angle = angle(),
                  .clock = upto<std::uint16_t>(150),
                  .bounces = upto<std::uint8_t>(max_bounces),
                  .speed_span = upto<SpeedSpan>(1)};
    if (course.clock >= 100) {
      course.anchor = {static_cast<std::uint32_t>(random.next())};
    } else {
      course.origin = place();
      course.turn = turn();
      if (chance()) course.put_at_rest();
    }
    const Plan its_plan = plan();
    return add(added.revisions, {id, course, upto<std::uint8_t>(2), upto<Seat>(99)},
               chance() ? &its_plan : nullptr);
  }

  bool add_anything() {
    id = id + (upto(20) == 20 ? static_cast<std::int32_t>(random.next() >> 34) : upto(50) + 1);
    entity.value += upto(10) == 10 ? static_cast<std::uint32_t>(random.next()) : 1;
    const auto seat = upto<Seat>(99);
    const auto word = [this] { return upto<std::uint16_t>(UINT16_MAX); };
    const auto byte = [this](int most = 255) { return upto<std::uint8_t>(most); };
    const auto seldom = [&](int most) {
      return chance() ? std::optional(byte(most)) : std::nullopt;
    };
    const Vec step = polar(chance() ? Fixed::units(4) : Fixed{upto(60'000)}, angle());
    switch (random.between(0, 11)) {
      case 0:
        return add(added.poses,
                   {seat, place(), arena.snap(step + Vec::units(20, 20)) - Vec::units(20, 20),
                    byte(), seldom(255)});
      case 1: return add_shot();
      case 2: return add_revision();
      case 3: return add(added.deaths, {id - upto(1000), now - upto(4095)});
      case 4:
        return add(added.vitals,
                   {seat, chance(), word(), word(), word(), byte(15), chance(), chance()});
      case 5:
        return add(added.entities,
                   {entity, now - byte(), place(), speed(), EntityState::nearest_heading(angle()),
                    word(), byte(4), byte(), seldom(255)});
      case 6: return add(added.removals, {entity});
      case 7:
        return add(
            added.flashes,
            chance() ? Flash{now - byte(127), place(), place(), word(), byte(2), Flash::Shape::beam}
                     : Flash{now, place(), {place().x, {}}, word(), 0, Flash::Shape::blast});
      case 8: return add(added.bullet_exits, {id});
      case 9: return add(added.entity_exits, {entity});
      case 10:
        return add(added.hits, {now - byte(127),
                                seat,
                                {entity, seldom(4), seldom(99), seldom(2), word()},
                                upto<std::uint16_t>(1023),
                                chance(),
                                chance()});
      default:
        return add(added.fields,
                   {{entity.value, byte(), byte()}, std::string_view(text).substr(upto(64))});
    }
  }

  std::vector<std::uint8_t> fill_datagram() {
    packet.begin(codec, now, Form::compact);
    added.clear();
    plans.clear();
    while (add_anything()) {
    }
    const link::Bytes payload = packet.write(builder);
    return {payload.begin(), payload.end()};
  }

  Arena arena{Vec::units(5000, 700)};
  Ballistics kind{{{.speed = Fixed::units(2)}, {.movement = Movement::orbit, .from_age = 100}},
                  4000};
  Codec codec{{.arena = arena,
               .seats = 100,
               .bullets = std::vector(3, kind),
               .entity_kinds = std::vector<GameLayout::EntityKind>(5, {Fixed::units(2), 2}),
               .weapons = 1,
               .player_speed = Fixed::units(4),
               .tolerance = Fixed::units(2)}};
  Tick now{2};  // Ages reach back across the wrap.
  LifeId id;
  EntityId entity;
  std::string text = std::string(60, 'a') + "\xff\x80z9";
  sim::Random random{1};
  PacketBuilder packet;
  flatbuffers::FlatBufferBuilder builder;
  Snapshot added;
  std::vector<Plan> plans;
};

TEST_F(CompactWire, FullDatagramOfAnyMixFitsAndDecodesToWhatWasAdded) {
  for (int round = 0; round < 500; ++round) {
    const std::vector<std::uint8_t> payload = fill_datagram();
    ASSERT_LE(payload.size(), link::max_payload_size);
    ASSERT_GE(payload.size(), link::max_payload_size - 128);
    Snapshot got;
    ASSERT_TRUE(codec.unpack(*verified<fb::ServerPacket>(payload), got)) << round;
    const auto lists = [](const Snapshot& all) {
      return std::tie(all.poses, all.launches, all.revisions, all.deaths, all.vitals, all.entities,
                      all.removals, all.flashes, all.bullet_exits, all.entity_exits, all.hits,
                      all.fields);
    };
    ASSERT_TRUE(lists(got) == lists(added)) << round;
    ASSERT_TRUE(
        std::ranges::equal(got.plans, plans, {}, [](const Planned& one) { return *one.plan; }));
  }
}

TEST_F(CompactWire, DamagedStreamIsRefusedOrHasOnlyWhatTheGameCanHave) {
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::uint8_t> payload = fill_datagram();
    payload[random.between(100, static_cast<int>(payload.size()) - 1)] ^=
        static_cast<std::uint8_t>(1 << upto(7));
    Snapshot got;
    if (!codec.unpack(*verified<fb::ServerPacket>(payload), got)) {
      ++refused;
      continue;
    }
    for (const Launch& launch : got.launches)
      ASSERT_TRUE(launch.kind < 3 && arena.bounds().holds(launch.origin) &&
                  launch.pellet < launch.fan.pellets);
    for (const EntityState& state : got.entities)
      ASSERT_TRUE(state.kind < 5 && arena.bounds().holds(state.origin));
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace volley::wire
