// A client with a good token that then sends what no client should.
#include <gtest/gtest.h>

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

class BadClient : public testing::Test {
 protected:
  explicit BadClient(content::Game game = duel()) : match(std::move(game)) {
    match.on_stray = [this](const Datagram& datagram) {
      link::PayloadBuffer buffer;
      const auto payload = rogue.receive(datagram.from, datagram.bytes, now(), buffer);
      if (!payload) return;
      const auto& packet = *wire::verified<fb::ServerPacket>(*payload);
      farewell = packet.farewell();
      if (packet.frame() != nullptr) tick = {packet.frame()->tick()};
      if (!wire::receive(channel, packet, now())) return;
      while (channel.incoming.pop()) ++messages;
    };
    for (int step = 0; step < 10; ++step) {
      rogue.update(now());
      match.run();
    }
  }

  [[nodiscard]] link::Time now() const { return match.network.now().steady; }

  std::vector<std::uint8_t> packet(const std::vector<fb::Intent>& intents = {}, Tick last = {}) {
    channel.settle();
    const link::Chunk chunk = channel.outgoing.take_chunk(channel.acks.next_sequence(), 500);
    const std::vector<std::uint8_t> stream(chunk.data.begin(), chunk.data.end());
    link::AckHeader header = channel.acks.send(now());
    if (lie) lie(header);
    const fb::Acks acks = wire::pack(header);
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(
        fb::CreateClientPacketDirect(builder, &acks, &intents, last.value, &stream, chunk.offset));
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
  }

  void say_hello(std::uint16_t version, fb::ClientBody type = fb::ClientBody::Hello) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(
        fb::CreateClientMessage(builder, type, fb::CreateHello(builder, version).Union()));
    say(wire::finished(builder));
  }

  void say(link::Bytes message) {
    ASSERT_TRUE(channel.outgoing.push(message));
    converse(10);
  }

  void converse(int ticks) {
    for (int step = 0; step < ticks; ++step) {
      rogue.send(packet(), now());
      match.run();
    }
  }

  /// Both players fire for 20 seconds, while the rogue does this in each tick.
  void expect_no_harm_from(const std::function<void()>& misdeed) {
    honest.bot.emplace(1, now());
    const std::uint64_t before = honest.replica().snapshots();
    int incomplete_ticks = 0;
    for (int step = 0; step < 1200; ++step) {
      misdeed();
      match.run();
      incomplete_ticks += honest.is_complete() ? 0 : 1;
    }
    EXPECT_EQ(honest.replica().snapshots() - before, 600U);
    EXPECT_EQ(incomplete_ticks, 0);
  }

  void fire() {
    rogue.send(packet(std::vector(4, wire::Codec::pack(Intent{.buttons = fire_button})), tick + 4),
               now());
  }

  Match match;
  Match::Member& honest = match.join();
  SimulatedNetwork::Socket socket{match.network, 1};
  link::Client rogue{match.token_for({.room = "room"}), socket, now()};
  link::Channel channel{1 << 16, 1 << 16};
  fb::Farewell farewell = fb::Farewell::None;
  Tick tick;
  int messages = 0;
  std::function<void(link::AckHeader&)> lie;
};

struct OldClient : BadClient {
  OldClient()
      : BadClient(range_game(
            "bullets.shot = { lifetime = 1, radius = 1, damage = 1 }\nweapons.gun.magazine = 5")) {}
};

TEST_F(OldClient, IsTurnedAwayFromAGameThatItWouldPredictWrongly) {
  say_hello(1);
  EXPECT_EQ(farewell, fb::Farewell::WrongVersion);
}

TEST_F(BadClient, OfTheFirstVersionPlaysAGameThatNeedsNoMore) {
  say_hello(1);
  EXPECT_EQ(farewell, fb::Farewell::None);
  EXPECT_EQ(match.report().players, 2U);
}

TEST_F(BadClient, WrongVersionIsToldSoAndNeverEntersTheWorld) {
  say_hello(wire::version + 1);
  EXPECT_EQ(farewell, fb::Farewell::WrongVersion);
  EXPECT_EQ(match.report().players, 1U);
  converse(70);
  EXPECT_EQ(rogue.state(), link::Client::State::disconnected);
}

TEST_F(BadClient, OneThatNeverSaysHelloLosesItsSeat) {
  converse(630);
  EXPECT_EQ(farewell, fb::Farewell::TooSlow);
  EXPECT_EQ(match.join().seat(), 1);
}

TEST_F(BadClient, UnknownMessageAndSecondHelloAreSkipped) {
  say_hello(wire::version, static_cast<fb::ClientBody>(200));
  EXPECT_EQ(messages, 0);
  say_hello(wire::version);
  const int after_first = messages;
  say_hello(wire::version);
  EXPECT_EQ(messages, after_first);
  EXPECT_EQ(match.report().players, 2U);
}

TEST_F(BadClient, UnreadableMessageEndsOnlyItsOwnSession) {
  say_hello(wire::version);
  say(link::ByteArray<3>{1, 2, 3});
  EXPECT_EQ(farewell, fb::Farewell::ProtocolError);
  EXPECT_EQ(match.report().players, 1U);
  EXPECT_TRUE(honest.client.playing());
}

TEST_F(BadClient, FloodOfIntentsGainsNoSpeedAndNoShots) {
  say_hello(wire::version);
  match.direct([](sim::World& world) { place(world, 1, Vec::units(100, 100)); });
  const std::vector flood(100, wire::Codec::pack(Intent{.throttle = 255, .buttons = fire_button}));
  for (int step = 0; step < 60; ++step) {
    for (int copy = 0; copy < 10; ++copy) rogue.send(packet(flood, tick + 10 * copy), now());
    match.run();
  }
  EXPECT_EQ(avatar(match.world(), 1).position(), Vec::units(300, 100));
  EXPECT_EQ(match.report().bullets.taken, 40U);
}

TEST_F(BadClient, MangledPayloadsAreCountedAndDisturbNobodyElse) {
  say_hello(wire::version);
  sim::Random random{1};
  const std::uint64_t before = honest.replica().snapshots();
  for (int step = 0; step < 200; ++step) {
    for (int copy = 0; copy < 50; ++copy) {
      auto bytes = packet({{}, {}}, tick);
      for (int flips = random.between(1, 3); flips > 0; --flips) {
        bytes[random.next() % bytes.size()] = static_cast<std::uint8_t>(random.next());
      }
      if (copy % 10 == 0) bytes.resize(random.between(1, 1200));
      rogue.send(bytes, now());
    }
    match.run();
  }
  EXPECT_GT(match.report().traffic.dropped(link::Drop::bad_payload), 1000U);
  EXPECT_EQ(honest.replica().snapshots() - before, 100U);
  EXPECT_EQ(honest.replica().complete_tick(), honest.replica().tick());
}

TEST_F(BadClient, SendingTenTimesTooFastGetsNoMoreAnswersAndDisturbsNobodyElse) {
  say_hello(wire::version);
  const std::uint64_t before = match.report().traffic.sent.datagrams;
  expect_no_harm_from([this] {
    for (int copy = 0; copy < 5; ++copy) fire();
  });
  EXPECT_EQ(match.report().traffic.sent.datagrams - before, 2 * 600U);
}

TEST_F(BadClient, ImpossibleTicksAndIntentsGainNothingAndDisturbNobodyElse) {
  say_hello(wire::version);
  constexpr std::array offsets{INT32_MIN, INT32_MIN + 1, -70'000, -129,   -1,       0,
                               1,         128,           129,     40'000, INT32_MAX};
  sim::Random random{1};
  const auto any_byte = [&] { return static_cast<std::uint8_t>(random.next() % 2 * 255); };
  expect_no_harm_from([&] {
    const auto angle = static_cast<std::uint16_t>(random.next());
    const std::vector intents(random.between(0, 140),
                              fb::Intent(angle, angle, 255, any_byte(), any_byte(), 255));
    rogue.send(packet(intents, tick + offsets[random.next() % offsets.size()]), now());
  });
  // The weapon fires 40 times a second.
  const std::uint64_t shots = match.report().sessions.at(1).bullets.taken;
  EXPECT_GT(shots, 0U);
  EXPECT_LE(shots, 20 * 40U);
  EXPECT_EQ(match.report().players, 2U);
}

struct Lie {
  const char* name;
  void (*tell)(link::AckHeader&);
};

std::ostream& operator<<(std::ostream& out, const Lie& lie) { return out << lie.name; }

class LyingClient : public BadClient, public testing::WithParamInterface<Lie> {
 protected:
  // Enough for the news, and far too little for sending every bullet over and over.
  static constexpr int budget = 9000;

  static content::Game frugal_duel() {
    content::Game game = duel();
    game.network.bytes_per_second = game.network.least_bytes_per_second = budget;
    return game;
  }

  LyingClient() : BadClient(frugal_duel()) {}
};

TEST_P(LyingClient, GetsNoMoreThanItsBudgetAndDisturbsNobodyElse) {
  say_hello(wire::version);
  lie = GetParam().tell;
  expect_no_harm_from([this] { fire(); });
  // It has been there for a little over 20 seconds.
  EXPECT_LE(match.report().sessions.at(1).link.sent_bytes, 21U * budget);
}

using Said = link::AckHeader&;
INSTANTIATE_TEST_SUITE_P(
    Acks, LyingClient,
    testing::Values(Lie{"NothingArrived", [](Said said) { said.received = 0; }},
                    Lie{"MostWasLost", [](Said said) { said.received = said.newest % 8 == 0; }},
                    Lie{"OnlyOldOnesArrived", [](Said said) { said.newest -= 200; }},
                    Lie{"UnsentOnesArrived", [](Said said) { said.newest += 200; }},
                    Lie{"OwnSequenceLeaps", [](Said said) { said.sequence *= 32'767; }},
                    Lie{"AnythingAtAll", [](Said said) {
                          sim::Random random{said.sequence};
                          said.newest += static_cast<std::uint16_t>(random.between(-300, 3));
                          said.received = static_cast<std::uint32_t>(random.next());
                        }}));

}  // namespace
}  // namespace volley::test
