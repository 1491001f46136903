// Each allocation of making, joining and ending a room is refused in turn.
#include "tests/integration/allocation_counter.hpp"
#include "tests/support/match.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

/// A worker with a neighbour, whose room is never refused memory while it plays.
class ShortOfMemory : public testing::Test, link::DatagramSink {
 protected:
  ShortOfMemory() {
    neighbour.emplace(network_, 1000, token_in(worker_.join({.room = "calm", .player = "calm"})));
    for (int tick = 0; tick < 300; ++tick) run();
  }

  /// A player's whole visit to a new room. Returns false if it was refused or cut short.
  bool visit(const std::shared_ptr<const content::Game>& game) {
    const std::string name =
        "a room with too long a name to be inline " + std::to_string(++visits_);
    const host::RoomRequest request{.name = name, .game = game, .join_timeout = 100ms};
    link::Ticket ticket{.room = name, .name = name, .player = name};
    if (game && armed([&] { return worker_.open_room(request); })) return false;
    const host::JoinResult result = armed([&] { return worker_.join(std::move(ticket)); });
    if (const auto* refusal = std::get_if<host::JoinRefusal>(&result)) {
      EXPECT_EQ(*refusal, host::JoinRefusal::out_of_memory);
      return false;
    }
    client::Client& client = guest_.emplace(network_, 2000 + visits_, token_in(result)).client;
    for (int tick = 0; tick < 12; ++tick) run();
    const bool has_played = client.playing();
    client.leave(network_.now().steady);
    for (int tick = 0; tick < 4; ++tick) run();
    return has_played;
  }

  /// Each refusal comes that many times in a row. A null game has the token make the room.
  void refuse_each_allocation_of_a_visit(const std::shared_ptr<const content::Game>& game,
                                         std::uint64_t times) {
    MemoryRefusal& refusal = memory_refusal();
    std::uint64_t granted = 0;
    for (;; ++granted) {
      const std::uint64_t counted_before = counted();
      refusal = {.granted_first = granted, .then_refused = times};
      const bool has_played = visit(game);
      if (!std::exchange(refusal, {}).has_refused) {
        ASSERT_TRUE(has_played);
        break;
      }
      ASSERT_TRUE(has_played || counted() > counted_before) << granted;
      ASSERT_TRUE(neighbour->client.playing()) << granted;
    }
    EXPECT_GT(granted, 100U);
    EXPECT_GT(report().memory_refusals, 0U);
    EXPECT_GT(report().memory_endings, 0U);
    expect_only_the_neighbour_to_be_left();
  }

  void expect_only_the_neighbour_to_be_left() {
    for (int tick = 0; tick < 60 * 60; ++tick) run();
    EXPECT_TRUE(neighbour->is_complete());
    EXPECT_EQ(report().rooms.size(), 1U);
    EXPECT_EQ(report().script_failures, 0U);
    EXPECT_EQ(worker_.connections(), 1U);
    EXPECT_EQ(limits_->rooms.left(), limits_->rooms.limit() - 1);
    EXPECT_EQ(limits_->sessions.left(), limits_->sessions.limit() - 1);
  }

  std::optional<Match::Member> neighbour;

 private:
  template <class Work>
  static std::invoke_result_t<Work> armed(Work work) {
    struct Disarm {
      ~Disarm() { memory_refusal().is_armed = false; }
    } const disarm;
    memory_refusal().is_armed = true;
    return work();
  }

  static link::ConnectToken token_in(const host::JoinResult& result) {
    return link::read_token(std::get<host::Admission>(result).token).value();
  }

  // The real socket allocates nothing.
  void send(const link::Address& to, link::Bytes datagram) override {
    const bool was_armed = std::exchange(memory_refusal().is_armed, false);
    network_.send({address_, to, {datagram.begin(), datagram.end()}});
    memory_refusal().is_armed = was_armed;
  }

  void run() {
    network_.advance(link::Duration(1s) / 60 + 1ns);
    const link::Now now = network_.now();
    worker_.set_time(now);
    const auto deliver = [&](const Datagram& datagram) {
      if (datagram.to == address_) armed([&] { worker_.receive(datagram.from, datagram.bytes); });
      for (std::optional<Match::Member>* member : {&neighbour, &guest_}) {
        if (*member && datagram.to == (*member)->socket.address())
          (*member)->client.receive(datagram.from, datagram.bytes, now.steady);
      }
    };
    network_.deliver(deliver);
    armed([&] { worker_.tick(); });
    network_.deliver(deliver);
    for (std::optional<Match::Member>* member : {&neighbour, &guest_}) {
      if (*member) (*member)->client.update(now.steady);
    }
  }

  [[nodiscard]] host::Report report() const {
    host::Report report;
    worker_.fill(report);
    return report;
  }
  [[nodiscard]] std::uint64_t counted() const {
    const host::Report now = report();
    return now.memory_refusals + now.memory_endings;
  }

  SimulatedNetwork network_;
  link::Address address_ = address_with_port(Match::server_port);
  std::shared_ptr<host::SharedLimits> limits_ = std::make_shared<host::SharedLimits>(1000, 1000);
  TemporaryFolder folder_;
  replay::DiskWriter disk_writer_;
  results::Writer result_writer_{folder_.path()};
  host::Worker worker_{std::make_shared<content::Game>(duel()),
                       {.handshake = {.key = link::random_key(), .public_address = address_},
                        .lobby = {.shared_limits = limits_,
                                  .storage = {&disk_writer_, folder_.path(), &result_writer_}}},
                       *this,
                       network_.now()};
  std::optional<Match::Member> guest_;
  int visits_ = 0;
};

TEST_F(ShortOfMemory, RoomThatATokenMakesIsRefusedOrEndsAloneAndIsCounted) {
  for (const std::uint64_t times : {1, 4}) refuse_each_allocation_of_a_visit(nullptr, times);
}

// Lua tries once more after a refusal.
TEST_F(ShortOfMemory, SoIsABackendsRoomWithScripts) {
  refuse_each_allocation_of_a_visit(
      std::make_shared<content::Game>(scripted_game(
          {{"dummy.lua",
            "return { on_spawn = function(self) self.near = world.near(0, 0, 99) end }"},
           {"rules.lua", R"(
    events.on("join", function(player)
      pcall(pool.take, "dummy", nil, 50, 50)
      player:send("hello", { player.name })
      game.publish("players", #world.players())
    end)
    events.on("closing", function(reason) game.finish({ reason }) end))"}})),
      2);
}

}  // namespace
}  // namespace volley::test
