#include "protocol/link/channel.hpp"

#include <map>

#include <gtest/gtest.h>

#include "server/sim/random.hpp"

namespace volley::link {
namespace {

using namespace std::chrono_literals;
using Message = std::vector<std::uint8_t>;

struct Parcel {
  AckHeader header;
  std::uint32_t offset = 0;
  Message data;
};

Parcel send_from(Channel& channel, Time now) {
  channel.settle();
  const Chunk chunk = channel.outgoing.take_chunk(channel.acks.next_sequence(), 700);
  return {channel.acks.send(now), chunk.offset, {chunk.data.begin(), chunk.data.end()}};
}

bool hand_to(Channel& channel, const Parcel& parcel, Time now) {
  return channel.receive(parcel.header, {parcel.offset, parcel.data}, now).has_value();
}

TEST(Channel, MessagesArriveOnceAndInOrderThroughLossAndTheWrapsOfSequenceAndOffset) {
  sim::Random random{1};
  std::array ends{Channel(1 << 20, 1 << 20), Channel(1 << 20, 1 << 20)};
  constexpr std::uint64_t start = UINT32_MAX - 100'000;
  ends[0].outgoing = ReliableSender(1 << 20, start);
  ends[1].incoming = ReliableReceiver(1 << 20, start);
  std::multimap<int, std::pair<int, Parcel>> in_flight;
  std::vector<Message> sent;
  std::vector<Message> received;

  for (int step = 0; step < 70'000; ++step) {
    const Time now = Time() + step * 16ms;
    if (step % 50 == 0 && step < 68'000) {
      sent.emplace_back(random.between(0, step % 5000 == 0 ? 60'000 : 300));
      for (auto& byte : sent.back()) byte = static_cast<std::uint8_t>(random.next());
      ASSERT_TRUE(ends[0].outgoing.push(sent.back()));
    }
    for (const int from : {0, 1}) {
      const Parcel parcel = send_from(ends[from], now);
      for (int copies = random.between(3, 11) / 5; copies > 0; --copies) {
        in_flight.emplace(step + random.between(1, 6), std::pair(1 - from, parcel));
      }
    }
    while (!in_flight.empty() && in_flight.begin()->first <= step) {
      const auto [to, parcel] = in_flight.extract(in_flight.begin()).mapped();
      hand_to(ends[to], parcel, now);
      while (const auto message = ends[to].incoming.pop()) {
        received.emplace_back(message->begin(), message->end());
      }
    }
  }
  EXPECT_GT(ends[0].acks.next_sequence(), 65536U);
  EXPECT_TRUE(received == sent);
  EXPECT_TRUE(ends[0].outgoing.all_delivered());
}

TEST(Channel, QueueRefusesWhatItHasNoRoomFor) {
  ReliableSender sender(100);
  EXPECT_TRUE(sender.push(Message(60)));
  EXPECT_FALSE(sender.push(Message(60)));
  EXPECT_EQ(sender.take_chunk(0, 1000).data.size(), 64U);
}

TEST(Channel, ChunkBeyondTheWindowOrAnOversizedMessageIsRefused) {
  const Message bytes{0xff, 0xff, 0xff, 0x7f};
  EXPECT_TRUE(ReliableReceiver(100).receive({stream_window - 4, bytes}));
  EXPECT_FALSE(ReliableReceiver(100).receive({stream_window - 3, bytes}));
  EXPECT_FALSE(ReliableReceiver(100).receive({0, bytes}));
}

TEST(Channel, NothingIsKeptBehindAnOversizedMessage) {
  ReliableReceiver receiver(100);
  ASSERT_FALSE(receiver.receive({0, Message{0xff, 0xff, 0xff, 0x7f}}));
  const Message filler(1000);
  for (std::uint32_t offset = 4; offset < 2 * stream_window; offset += 1000)
    EXPECT_FALSE(receiver.receive({offset, filler}));
  // A chunk that had been kept would now be taken for a harmless repeat.
  EXPECT_FALSE(receiver.receive({4, filler}));
}

TEST(Acks, PacketIsLostOnceAClearlyLaterOneHasArrived) {
  Acks acks;
  for (const auto sent_at : {0ms, 0ms, 33ms}) acks.send(Time() + sent_at);
  acks.receive(0, {.newest = 1, .received = 0b1}, Time() + 50ms);
  EXPECT_FALSE(acks.settle());
  EXPECT_EQ(acks.round_trip(), 50ms);

  acks.receive(1, {.sequence = 1, .newest = 2, .received = 0b11}, Time() + 83ms);
  for (const bool delivered : {false, true, true}) {
    EXPECT_EQ(acks.settle().value().delivered, delivered);
  }
  EXPECT_FALSE(acks.settle());
}

TEST(Acks, RepeatOrAckOfWhatWasNeverSentIsRefused) {
  Acks acks;
  acks.send(Time());
  EXPECT_FALSE(acks.admit({.newest = 1, .received = 1}));
  acks.receive(acks.admit({.received = 1}).value(), {.received = 1}, Time());
  EXPECT_FALSE(acks.admit({.received = 1}));
}

TEST(Acks, SilentPeerCostsBoundedMemory) {
  Channel channel(100, 100);
  for (int packet = 0; packet < 1000; ++packet) send_from(channel, Time());
  EXPECT_EQ(channel.acks.unsettled(), Acks::max_unsettled + 1);
}

TEST(Backlog, OwesAgainOnlyWhatALostPacketCarried) {
  Backlog backlog(8, 8);
  backlog.carry(0, {0, 10});
  backlog.carry(1, {10, 20});
  backlog.carry(2, {20, 30});
  backlog.settle({0, true});
  EXPECT_FALSE(backlog.owes());
  backlog.settle({1, false});
  EXPECT_EQ(backlog.first_owed(), (Span{10, 20}));
  backlog.pay(20);
  EXPECT_FALSE(backlog.owes());
  EXPECT_EQ(backlog.lowest_unacknowledged(99), 20U);
}

TEST(Backlog, FullTablesOweMoreAndNeverLess) {
  Backlog backlog(2, 1);
  backlog.owe({0, 1});
  backlog.owe({50, 51});
  backlog.carry(0, {53, 54});
  backlog.carry(1, {60, 61});
  EXPECT_EQ(backlog.first_owed(), (Span{0, 1}));
  backlog.pay(1);
  EXPECT_EQ(backlog.first_owed(), (Span{50, 54}));
}

}  // namespace
}  // namespace volley::link
