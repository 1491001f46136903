// Faults that take a whole conversation to show.
#include <gtest/gtest.h>

#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {
namespace {

// Whether a client plays on after a match in whose snapshots the server has changed something.
bool is_believed(const std::function<void(fb::ServerPacket&)>& change) {
  const std::string honest = overhear(game_called("skirmish"), 0, 12, /*version=*/1).from_server;
  std::string changed;
  for (const auto& [kind, body] : pieces_of<Saying>(honest)) {
    std::vector<char> bytes(body.begin(), body.end());
    if (kind == Saying::packet) {
      auto& packet = *flatbuffers::GetMutableRoot<fb::ServerPacket>(bytes.data());
      if (packet.poses() != nullptr) change(packet);
    }
    changed += piece(kind, {bytes.data(), bytes.size()});
  }
  return snapshots_target().run(changed);
}

TEST(LyingServer, PlayerOutsideTheArenaEndsTheConnection) {
  const auto stands_at = [](std::uint16_t x) {
    return [x](fb::ServerPacket& packet) {
      for (flatbuffers::uoffset_t at = 0; at < packet.poses()->size(); ++at)
        packet.mutable_poses()->GetMutableObject(at)->mutate_x(x);
      // Their launches start at the pose, and would be refused on their own.
      if (auto* briefs = packet.mutable_briefs()) flatbuffers::WriteScalar(briefs, 0U);
    };
  };
  EXPECT_TRUE(is_believed(stands_at(1000)));
  EXPECT_FALSE(is_believed(stands_at(UINT16_MAX)));
}

TEST(LyingServer, EndlessMessagesBeforeTheFirstSnapshotEndTheConnection) {
  const std::string honest = overhear(game_called("skirmish"), 0, 12).from_server;
  const auto is_believed_after = [&](int messages) {
    replication::MessageWriter writer;
    const link::Bytes message = writer.said("lore", '"' + std::string(60'000, 'x') + '"');
    std::string flood;
    for (int count = 0; count < messages; ++count)
      flood += piece(Saying::message, text_of(message));
    std::string changed;
    for (const auto& [kind, body] : pieces_of<Saying>(honest)) {
      changed += piece(kind, body);
      if (kind == Saying::message) changed += std::exchange(flood, {});
    }
    return snapshots_target().run(changed);
  };
  EXPECT_TRUE(is_believed_after(17));  // All that a server can have queued.
  EXPECT_FALSE(is_believed_after(40));
}

TEST(LyingServer, NoFireRateMakesPredictionEndless) {
  content::Game game = game_called("skirmish");
  game.weapons[0].rate = {.shots = FireRate::max_shots, .ticks = 1};
  const client::Replica replica({.seats = 1,
                                 .tick_rate = 60,
                                 .arena = game.arena,
                                 .classes = {{}},
                                 .bullet_kinds = {{}},
                                 .weapons = game.weapons});
  wire::Own own{.condition = wire::Own::Condition::alive};
  own.arms.push_back({});
  client::Prediction prediction(replica, {}, {}, own);
  client::IntentHistory history({}, 60);
  history.set({.buttons = fire_button});
  history.extend_to({1}, 0, 0);
  prediction.advance(history);
  EXPECT_EQ(prediction.shots().events().size(), 100U);
}

}  // namespace
}  // namespace volley::fuzz
