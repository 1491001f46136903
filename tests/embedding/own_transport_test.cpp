// A program that carries the datagrams itself, here straight to a simulated server.
#include <gmock/gmock.h>

#include "tests/embedding/rig.hpp"

namespace volley::test {
namespace {

class COwnTransport : public testing::Test {
 protected:
  static constexpr int first_port = 40000;

  COwnTransport() {
    match.on_stray = [this](const Datagram& datagram) {
      const auto channel = static_cast<std::uint32_t>(datagram.to.port - first_port);
      if (channel == dead_channel) return;
      volley_give_datagram(client.get(), channel, datagram.bytes.data(), datagram.bytes.size());
    };
  }

  link::TokenBytes token() {
    return link::write_token(match.token_for({.room = "room", .player = "ada"}));
  }

  void send_all() {
    for (volley_datagram taken{};
         volley_take_datagram(client.get(), &taken, sizeof taken) == VOLLEY_OK &&
         taken.channel != 0;) {
      EXPECT_EQ(taken.port, Match::server_port);
      if (taken.size == 0) ended_channels.push_back(taken.channel);
      if (taken.size == 0 || taken.channel == dead_channel) continue;
      match.worker.receive(address_with_port(first_port + static_cast<int>(taken.channel)),
                           {static_cast<const std::uint8_t*>(taken.data), taken.size});
    }
  }

  [[nodiscard]] bool run_until(const std::function<bool(const volley_status&)>& condition) {
    return match.run_until([&] {
      volley_update(client.get(), ++ticks / 60.0);
      send_all();
      return condition(status_of(client));
    });
  }

  Match match;
  Handle client = make_handle();
  int ticks = 0;
  std::uint32_t dead_channel = 0;
  std::vector<std::uint32_t> ended_channels;
};

TEST_F(COwnTransport, PlaysReconnectsOnANewChannelAndLeaves) {
  ASSERT_EQ(volley_use_own_transport(client.get(), 1), VOLLEY_OK);
  ASSERT_EQ(volley_connect(client.get(), token().data(), link::token_size), VOLLEY_OK);
  ASSERT_TRUE(run_until([](auto status) { return status.state == VOLLEY_PLAYING; }));
  EXPECT_EQ(volley_use_own_transport(client.get(), 0), VOLLEY_WRONG_STATE);

  dead_channel = 1;
  ASSERT_TRUE(run_until([](auto status) { return status.wants_token != 0; }));
  ASSERT_EQ(volley_renew_token(client.get(), token().data(), link::token_size), VOLLEY_OK);
  ASSERT_TRUE(run_until([](auto status) { return status.reconnections == 1; }));
  EXPECT_THAT(ended_channels, testing::ElementsAre(1));
  EXPECT_EQ(match.report().players, 1U);

  volley_leave(client.get());
  send_all();
  EXPECT_EQ(match.report().players, 0U);
}

TEST_F(COwnTransport, DatagramThatIsTooLongOrForNoChannelIsDroppedAndNullIsAnError) {
  volley_use_own_transport(client.get(), 1);
  volley_connect(client.get(), token().data(), link::token_size);
  const std::vector<char> junk(5000, 'x');
  EXPECT_TRUE(run_until([&](auto status) {
    for (const std::uint32_t channel : {0U, 1U, 9U}) {
      for (const std::size_t size : {0U, 40U, 5000U})
        EXPECT_EQ(volley_give_datagram(client.get(), channel, junk.data(), size), VOLLEY_OK);
    }
    return status.state == VOLLEY_PLAYING;
  }));
  EXPECT_EQ(volley_give_datagram(client.get(), 1, nullptr, 4), VOLLEY_BAD_ARGUMENT);
  EXPECT_EQ(volley_take_datagram(client.get(), nullptr, sizeof(volley_datagram)),
            VOLLEY_BAD_ARGUMENT);
}

}  // namespace
}  // namespace volley::test
