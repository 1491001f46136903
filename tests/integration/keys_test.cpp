// Who may join, and which tokens a real server takes.
#include <gmock/gmock.h>

#include "client_stub/library/given_tokens.hpp"
#include "client_stub/library/session.hpp"
#include "client_stub/net/udp_network.hpp"
#include "protocol/link/ticket.hpp"
#include "server/host/threads/clock.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

link::ConnectToken mint(const link::Address& server, const link::Key& key, int seconds_ago = 0) {
  const std::uint64_t minted = host::real_time().unix_seconds - seconds_ago;
  const link::UserData ticket = link::write_ticket({.room = "room", .player = "player"});
  return link::seal_token(link::new_private_token(server, ticket), key, minted,
                          minted + link::token_lifetime_seconds);
}

TEST(Keys, JoiningNeedsTheApiKeyWhichNeverReachesTheLog) {
  const TemporaryFolder folder;
  const std::string key_file = folder.write("key", "open-sesame\r\n");
  const RunningServer server({"--api-key-file", key_file, "--log-level", "debug"});
  EXPECT_EQ(server.request({"/v1/join", ""}).status, 401U);
  EXPECT_EQ(server.request({"/v1/join", "", "open-sesam"}).status, 401U);

  Process without = server.client({});
  EXPECT_EQ(without.exit_code(), 1);
  EXPECT_THAT(without.err(), HasSubstr("--api-key-file"));
  const Process with = server.client({"--api-key-file", key_file});
  EXPECT_TRUE(server.reaches("volley_sessions", 1));
  EXPECT_THAT(server.process.err(), testing::Not(HasSubstr("sesam")));
}

TEST(Keys, OutsideAddressNeedsAKeyOrOpenJoin) {
  for (const char* open_join :
       {"VOLLEY_OPEN_JOIN=", "VOLLEY_OPEN_JOIN=false", "VOLLEY_OPEN_JOIN=0"}) {
    Process server(VOLLEY_SERVER, {"--bind", "0.0.0.0"}, {open_join});
    EXPECT_EQ(server.exit_code(), 2);
    EXPECT_THAT(server.err(),
                testing::AllOf(HasSubstr("--api-key-file"), HasSubstr("--open-join")));
  }
}

TEST(Keys, BackendsTokenWorksOnceAndBadOnesGetNothingAndAreCounted) {
  const TemporaryFolder folder;
  const link::Key key = link::random_key();
  const RunningServer server({"--key-file", folder.write("key", link::to_hex(key) + "\n")});
  const link::ConnectToken token = mint(server.udp, key);
  client::UdpNetwork network;
  client::GivenTokens tokens(token);
  client::Session session(network, tokens);
  ASSERT_TRUE(eventually([&] {
    session.poll(link::Time::clock::now());
    return session.state() == client::Session::State::playing;
  }));

  const RawSocket stranger(RawSocket::Kind::udp, server.udp);
  const auto is_counted = [&](const link::ConnectToken& bad, const std::string& reason) {
    const std::string series = "volley_udp_dropped_total{reason=\"" + reason + "\"}";
    const double before = server.metric(series);
    stranger.send(link::write_request(bad.sealed));
    return eventually([&] { return server.metric(series) > before; });
  };
  EXPECT_TRUE(is_counted(mint(server.udp, key, 15), "token_before_start"));
  EXPECT_TRUE(is_counted(token, "reused_token"));
  EXPECT_TRUE(is_counted(mint(server.udp, link::random_key()), "forged_token"));
  EXPECT_TRUE(is_counted(mint(server.udp, key, 30), "expired_token"));
  EXPECT_FALSE(stranger.has_input());
}

}  // namespace
}  // namespace volley::test
