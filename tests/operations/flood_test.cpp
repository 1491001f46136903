// Floods. On the simulated clock they cost a player not one snapshot. The real server is checked
// for all that does not depend on its speed, and `./dev soak --faults` counts its snapshots.
#include <gmock/gmock.h>

#include "server/http/routes.hpp"
#include "tests/operations/backend.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using FloodBytes = std::vector<std::uint8_t>;

/// One kind of flood: its datagrams, and the reason for which the server should drop them.
struct FloodKind {
  const char* name;
  /// The tokens are good, and unused.
  FloodBytes (*make)(std::array<link::SealedToken, 2> tokens, sim::Random& random);
  link::Drop drop;
  bool is_answered;  // Only the first sender of a good token is, with a challenge.
};

void PrintTo(const FloodKind& kind, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << kind.name;
}

FloodBytes request_with(const link::SealedToken& token) {
  const auto request = link::write_request(token);
  return {request.begin(), request.end()};
}

constexpr std::array flood_kinds{
    FloodKind{"junk",
              [](std::array<link::SealedToken, 2> /*tokens*/, sim::Random& random) {
                FloodBytes junk(random.next() % 1400);
                if (!junk.empty()) junk[0] = static_cast<std::uint8_t>(random.next());
                return junk;
              },
              link::Drop::malformed, false},
    FloodKind{"forged_requests",
              [](std::array<link::SealedToken, 2> tokens, sim::Random& /*random*/) {
                tokens[0].nonce = link::random_bytes<sizeof tokens[0].nonce>();
                return request_with(tokens[0]);
              },
              link::Drop::forged_token, false},
    FloodKind{"repeated_tokens",
              [](std::array<link::SealedToken, 2> tokens, sim::Random& random) {
                return request_with(tokens[random.next() % tokens.size()]);
              },
              link::Drop::reused_token, true}};

using SimulatedFlood = testing::TestWithParam<FloodKind>;

TEST_P(SimulatedFlood, CostsPlayersNoSnapshotTakesNoSeatAndLeavesNoLineInTheLog) {
  constexpr int ticks = 240;
  constexpr int datagrams_per_tick = 100;
  Match match;
  const Match::Member& player = match.join();
  const std::array tokens{match.token_for({.room = "room"}).sealed,
                          match.token_for({.room = "room"}).sealed};
  SimulatedNetwork::Socket stranger(match.network, 9999);
  sim::Random random{1};
  int answers = 0;
  match.on_stray = [&](const Datagram& /*datagram*/) { ++answers; };
  match.after_server_tick = [&] {
    for (int sent = 0; sent < datagrams_per_tick; ++sent)
      stranger.send(match.socket.address(), GetParam().make(tokens, random));
  };

  CapturedLog log;
  const std::uint64_t before = player.replica().snapshots();
  match.run(ticks);
  EXPECT_EQ(player.replica().snapshots() - before, ticks / 2U);
  EXPECT_GT(match.report().traffic.dropped(GetParam().drop), ticks * datagrams_per_tick / 2U);
  EXPECT_EQ(answers > 0, GetParam().is_answered);
  EXPECT_EQ(log.take(), "");

  match.join();
  EXPECT_EQ(log.take(), "session 2 joined room \"room\" as \"player-2\"\n");
}

INSTANTIATE_TEST_SUITE_P(Each, SimulatedFlood, testing::ValuesIn(flood_kinds));

// They cost players nothing because the main thread answers them alone. Here it has no workers.
TEST(RefusedHttpRequests, ReachNoWorkerAndLeaveNoLineInTheLog) {
  const auto game = std::make_shared<const content::Game>(duel());
  const host::Catalog catalog(game);
  const host::WakeEvent wake_event;
  const host::WorkerPool no_workers(
      game, {.lobby = {.shared_limits = std::make_shared<host::SharedLimits>(1, 1)}}, {},
      wake_event);
  http::Routes routes(no_workers, catalog, {.api_key = "key"});
  const auto status_of = [&](const http::Request& request) {
    std::optional<http::Status> status;
    routes.serve(request, [&](const http::Response& response) { status = response.status; });
    return status;
  };

  CapturedLog log;
  EXPECT_EQ(
      status_of(
          {.method = "POST", .path = "/v1/join", .headers = {{"authorization", "Bearer guess"}}}),
      http::Status::unauthorized);
  EXPECT_EQ(status_of({.method = "POST",
                       .path = "/v1/join",
                       .headers = {{"authorization", "Bearer key"}},
                       .body = "{"}),
            http::Status::bad_request);
  EXPECT_EQ(status_of({.method = "GET", .path = "/absent"}), http::Status::not_found);
  EXPECT_EQ(log.take(), "");
}

class RealFlood : public testing::TestWithParam<FloodKind> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(player.connects());
    ASSERT_TRUE(backend.logs("session 1 joined"));
    lines_before_ = log_lines().size();
  }

  /// Floods until a second player has joined, and the first has seen the room go on since.
  void expect_play_and_a_join_during(const std::function<void()>& burst) {
    UdpPlayer newcomer(backend.token_for("{}"));
    const auto flood = [&] {
      burst();
      newcomer.poll();
    };
    EXPECT_TRUE(player.play_until([&] {
      flood();
      return newcomer.is_playing();
    }));
    EXPECT_TRUE(player.sees_room_go_on(flood));

    ASSERT_TRUE(backend.logs("session 2 joined"));
    const Words lines = log_lines();
    EXPECT_THAT(Words(lines.begin() + lines_before_, lines.end()),
                testing::ElementsAre(testing::HasSubstr("session 2 joined")));
  }

  [[nodiscard]] link::SealedToken new_token() const {
    return link::read_token(link::from_base64(backend.token_for("{}")).value()).value().sealed;
  }

  Backend backend;
  UdpPlayer player{backend.token_for("{}")};

 private:
  // Without the warning that a busy machine causes.
  [[nodiscard]] Words log_lines() const {
    std::istringstream log(backend.server.process.err());
    Words lines;
    for (std::string line; std::getline(log, line);) {
      if (line.find("fell behind") == std::string::npos) lines.push_back(line);
    }
    return lines;
  }

  std::size_t lines_before_ = 0;
};

TEST_P(RealFlood, IsCountedWhilePlayAndJoinsGoOn) {
  const std::array tokens{new_token(), new_token()};
  const RawSocket stranger(RawSocket::Kind::udp, backend.server.udp);
  sim::Random random{1};
  const auto burst = [&] {
    for (int sent = 0; sent < 50; ++sent) stranger.send(GetParam().make(tokens, random));
  };
  const std::string series =
      fmt::format(R"(volley_udp_dropped_total{{reason="{}"}})",
                  link::drop_names[static_cast<std::size_t>(GetParam().drop)]);
  EXPECT_TRUE(player.play_until([&] {
    burst();
    return backend.server.metric(series) > 100;
  }));
  expect_play_and_a_join_during(burst);
  EXPECT_EQ(stranger.has_input(), GetParam().is_answered);
}

INSTANTIATE_TEST_SUITE_P(Each, RealFlood, testing::ValuesIn(flood_kinds));

using HttpFlood = RealFlood;

TEST_F(HttpFlood, IsRefusedWhilePlayAndJoinsGoOn) {
  expect_play_and_a_join_during([&] {
    EXPECT_EQ(backend.call("POST /v1/join", "{}", "guess").status, 401);
    EXPECT_EQ(backend.call("POST /v1/join", "{").status, 400);
    EXPECT_EQ(backend.call("GET /absent").status, 404);
    EXPECT_EQ(backend.call("no such method").status, 400);
  });
}

}  // namespace
}  // namespace volley::test
