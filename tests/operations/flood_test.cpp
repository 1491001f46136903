// Floods, at a rate that a busy machine can keep up. `./dev soak --faults` has the full one.
#include <thread>

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "server/host/threads/worker_thread.hpp"
#include "tests/operations/witness.hpp"
#include "tests/support/games.hpp"
#include "tests/support/simulated_network.hpp"

namespace volley::test {
namespace {

class Flood : public testing::Test {
 protected:
  void expect_no_harm_from(const std::function<void()>& misdeed) {
    const auto lines_before = log_lines();
    const auto burst = [&] {
      for (int count = 0; count < 50; ++count) misdeed();
    };
    EXPECT_GE(witness.percent_kept_over(240, burst), 99);
    UdpPlayer newcomer(backend.token_for("{}"));
    EXPECT_TRUE(newcomer.play_until([&] {
      burst();
      return newcomer.is_playing();
    }));
    // Joins have lines, and a busy machine may skip ticks.
    EXPECT_LT(log_lines() - lines_before, 10) << backend.server.process.err();
  }

  [[nodiscard]] std::ptrdiff_t log_lines() const {
    return std::ranges::count(backend.server.process.err(), '\n');
  }
  [[nodiscard]] bool counts_many(const std::string& reason) const {
    const std::string series = "volley_udp_dropped_total{reason=\"" + reason + "\"}";
    return eventually([&] { return backend.server.metric(series) > 100; });
  }
  [[nodiscard]] link::SealedToken new_token() const {
    return link::read_token(link::from_base64(backend.token_for("{}")).value()).value().sealed;
  }

  Backend backend;
  Witness witness{backend.token_for("{}")};
  RawSocket stranger{RawSocket::Kind::udp, backend.server.udp};
  sim::Random random{1};
};

TEST_F(Flood, JunkCostsPlayersNothingAndGetsNoAnswer) {
  std::vector<std::uint8_t> junk(1400);
  expect_no_harm_from([&] {
    junk[0] = static_cast<std::uint8_t>(random.next());
    stranger.send(link::Bytes(junk).first(random.next() % junk.size()));
  });
  EXPECT_TRUE(counts_many("malformed"));
  EXPECT_FALSE(stranger.has_input());
}

TEST_F(Flood, ForgedRequestsCostPlayersNothingAndGetNoAnswer) {
  link::SealedToken forged = new_token();
  expect_no_harm_from([&] {
    forged.nonce = link::random_bytes<sizeof forged.nonce>();
    stranger.send(link::write_request(forged));
  });
  EXPECT_TRUE(counts_many("forged_token"));
  EXPECT_FALSE(stranger.has_input());
}

TEST_F(Flood, RepeatedTokensCostPlayersNothingAndTakeNoSeat) {
  const std::array requests{link::write_request(new_token()), link::write_request(new_token())};
  expect_no_harm_from([&] { stranger.send(requests[random.next() % requests.size()]); });
  EXPECT_TRUE(counts_many("reused_token"));
  EXPECT_TRUE(backend.logs("session 2 joined"));
  EXPECT_EQ(backend.server.process.err().find("session 3"), std::string::npos);
}

TEST_F(Flood, RefusedHttpRequestsCostPlayersNothingAndLeaveNoLineInTheLog) {
  const auto lines_before = log_lines();
  const auto ask = [&] {
    EXPECT_EQ(backend.call("POST /v1/join", "{}", "guess").status, 401);
    EXPECT_EQ(backend.call("POST /v1/join", "{").status, 400);
    EXPECT_EQ(backend.call("GET /absent").status, 404);
    EXPECT_EQ(backend.call("no such method").status, 400);
  };
  EXPECT_GE(witness.percent_kept_over(120, ask), 99);
  EXPECT_LT(log_lines() - lines_before, 5) << backend.server.process.err();
}

// As a kernel with a low net.core.rmem_max does. False if this process has no such socket.
bool shrink_buffer_of(const link::Address& own, int bytes) {
  for (int descriptor = 0; descriptor < 1024; ++descriptor) {
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&bound), &size) == 0 &&
        bound.sin_family == AF_INET && ntohs(bound.sin_port) == own.port) {
      // The kernel doubles it.
      const int half = bytes / 2;
      return setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &half, sizeof half) == 0;
    }
  }
  return false;
}

TEST(SmallSocketBuffer, IsReadBetweenTicksOnceItHasOverflowed) {
  constexpr int datagram_bytes = 1000;
  constexpr int most_that_fit = 20;
  host::UdpSocket socket(address_with_port(0));
  ASSERT_TRUE(shrink_buffer_of(socket.address(), most_that_fit * datagram_bytes));
  host::WorkerThread worker_thread(std::make_shared<content::Game>(duel()), {}, socket,
                                   host::real_time());
  const host::WakeEvent wake_event;
  const std::jthread worker(
      [&](const std::stop_token& stop) { worker_thread.run(stop, wake_event); });

  const RawSocket stranger(RawSocket::Kind::udp, socket.address());
  const std::string junk(datagram_bytes, 'x');
  EXPECT_TRUE(eventually([&] {
    const host::Report before = worker_thread.mailbox().read();
    for (int burst = 0; burst < 200; ++burst) {
      for (int count = 0; count < 10; ++count) stranger.send(junk);
      std::this_thread::sleep_for(1ms);
    }
    const host::Report after = worker_thread.mailbox().read();
    return after.traffic.received.datagrams - before.traffic.received.datagrams >
           2 * most_that_fit * (after.ticks.count - before.ticks.count);
  }));
}

}  // namespace
}  // namespace volley::test
