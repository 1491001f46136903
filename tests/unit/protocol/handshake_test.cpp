#include <deque>

#include <gmock/gmock.h>

#include "protocol/link/client.hpp"
#include "protocol/link/server.hpp"
#include "tests/support/simulated_network.hpp"

namespace volley::link {
namespace {

using namespace std::chrono_literals;
using test::address_with_port;
using test::Datagram;

// A server that tests talk to one datagram at a time.
class Handshake : public testing::Test, Server::Listener {
 protected:
  Handshake() {
    network.tap = [this](const Datagram& datagram) {
      if (datagram.from == socket.address()) replies.push_back(datagram);
      return true;
    };
    restart();
  }

  void restart(std::size_t max_clients = 8) {
    Listener& listener = *this;
    server = std::make_unique<Server>(config, max_clients, listener, socket, network.now());
  }

  void wait(Duration time) {
    for (; time > 0s; time -= 1s) {
      network.advance(std::min<Duration>(time, 1s));
      set_time();
    }
    server->maintain();
  }

  /// Offsets only the server's wall clock. The backend's stays correct.
  void set_wall_clock_off_by(std::chrono::seconds error) {
    wall_clock_error = error;
    set_time();
  }
  void set_time() {
    const Now now = network.now();
    server->set_time({now.steady, now.unix_seconds + wall_clock_error.count()});
  }

  [[nodiscard]] ConnectToken token_with(const PrivateToken& secret,
                                        std::int64_t seconds_left = 30) const {
    const std::uint64_t expires = network.now().unix_seconds + seconds_left;
    return seal_token(secret, config.key, expires - token_lifetime_seconds, expires);
  }
  [[nodiscard]] PrivateToken new_secret() const {
    return new_private_token(socket.address(), UserData{9});
  }
  [[nodiscard]] ConnectToken new_token() const { return token_with(new_secret()); }

  void say(int port, Bytes datagram) {
    replies.clear();
    server->receive({address_with_port(port)}, datagram);
  }
  void request(int port, const ConnectToken& token) { say(port, write_request(token.sealed)); }
  void say_sealed(int port, const ConnectToken& token, PacketType type, Sequence sequence,
                  Bytes body) {
    DatagramBuffer buffer;
    say(port, seal_packet(type, sequence, body, token.terms.client_to_server, buffer));
  }
  void say_payload(int port, const ConnectToken& token, Sequence sequence) {
    say_sealed(port, token, PacketType::payload, sequence, ByteArray<1>{1});
  }

  [[nodiscard]] SealedPacket reply(std::size_t index = 0) const {
    return parse_packet(replies.at(index).bytes).value();
  }
  [[nodiscard]] std::vector<std::uint8_t> reply_body(const ConnectToken& token) const {
    PayloadBuffer buffer;
    const Bytes body = open_packet(reply(), token.terms.server_to_client, buffer).value();
    return {body.begin(), body.end()};
  }

  void connect(int port, const ConnectToken& token) {
    request(port, token);
    say_sealed(port, token, PacketType::response, 0, reply_body(token));
  }

  [[nodiscard]] testing::AssertionResult got_nothing(Drop reason, std::uint64_t count = 1) const {
    if (!replies.empty()) return testing::AssertionFailure() << "the server replied";
    return testing::AssertionResult(server->traffic().dropped(reason) == count)
           << "counted " << server->traffic().dropped(reason);
  }

  test::SimulatedNetwork network;
  test::SimulatedNetwork::Socket socket{network, 7777};
  HandshakeConfig config{.key = random_key(), .public_address = socket.address()};
  std::unique_ptr<Server> server;
  std::deque<Datagram> replies;
  std::chrono::seconds wall_clock_error{0};
  int connections = 0;
  int payloads = 0;
  int timeouts = 0;

 private:
  Place connected(ClientIndex /*client*/, const UserData& user_data, Minting /*minting*/) override {
    EXPECT_EQ(user_data, UserData{9});
    ++connections;
    return {.seat = 3, .seats = 8};
  }
  bool received(ClientIndex /*client*/, Bytes /*payload*/) override { return ++payloads > 0; }
  void disconnected(ClientIndex /*client*/, bool timed_out) override {
    if (timed_out) ++timeouts;
  }
};

TEST_F(Handshake, GoodTokenConnectsAndIsToldItsSeatInTheRoom) {
  const ConnectToken token = new_token();
  connect(1, token);
  EXPECT_EQ(connections, 1);
  EXPECT_EQ(reply().type, PacketType::keep_alive);
  EXPECT_THAT(reply_body(token), testing::ElementsAre(3, 0, 0, 0, 8, 0, 0, 0));
}

TEST_F(Handshake, ChallengesAndDenialsKeepClearOfTheSessionsSequences) {
  restart(1);
  const ConnectToken token = new_token();
  request(1, token);
  EXPECT_EQ(reply().sequence, Sequence{1} << 63);
  connect(1, token);
  EXPECT_EQ(reply().sequence, 0U);

  request(2, new_token());
  EXPECT_EQ(reply().type, PacketType::denied);
  EXPECT_EQ(reply().sequence, (Sequence{1} << 63) + 2);
}

TEST_F(Handshake, NoReplyIsLargerThanWhatItAnswers) {
  const ConnectToken token = new_token();
  request(1, token);
  ASSERT_EQ(replies.size(), 1U);
  EXPECT_LT(replies[0].bytes.size(), request_size);
  say_sealed(1, token, PacketType::response, 0, reply_body(token));
  ASSERT_EQ(replies.size(), 1U);
  EXPECT_LT(replies[0].bytes.size(), challenge_size);
}

TEST_F(Handshake, ForgedTokenGetsNothing) {
  const std::uint64_t now = network.now().unix_seconds;
  request(1, seal_token(new_secret(), random_key(), now, now + 30));
  EXPECT_TRUE(got_nothing(Drop::forged_token));

  ConnectToken extended = token_with(new_secret(), 1);
  extended.sealed.expires += 20;
  request(1, extended);
  EXPECT_TRUE(got_nothing(Drop::forged_token, 2));
}

TEST_F(Handshake, TokenForAnotherProtocolOrServerGetsNothing) {
  ConnectToken token = new_token();
  ++token.sealed.protocol;
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::wrong_protocol));
  request(1, token_with(new_private_token(address_with_port(7778), {})));
  EXPECT_TRUE(got_nothing(Drop::token_for_another_server));
}

TEST_F(Handshake, ExpiredTokenGetsNothingEvenIfTheClockGoesBack) {
  const Now minted = network.now();
  const ConnectToken token = new_token();
  wait(30s);
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::expired_token));
  server->set_time({.steady = network.now().steady, .unix_seconds = minted.unix_seconds});
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::expired_token, 2));
}

TEST_F(Handshake, OwnTokensLastTheirTimeThroughAJumpOfTheWallClock) {
  int port = 0;
  for (const auto error : {24h, -24h, 0h}) {
    const ConnectToken used = server->mint({9});
    const ConnectToken unused = server->mint({9});
    set_wall_clock_off_by(error);
    wait(28s);
    connect(++port, used);
    connect(++port, server->mint({9}));
    EXPECT_EQ(connections, port);
    wait(2s);
    request(100, unused);
    EXPECT_TRUE(replies.empty());
  }
}

TEST_F(Handshake, HistoryEmptiesAfterTheWallClockHasGoneBack) {
  config.max_remembered_tokens = 1;
  restart();
  set_wall_clock_off_by(-1h);
  connect(1, server->mint({9}));
  wait(30s);
  connect(2, server->mint({9}));
  EXPECT_EQ(connections, 2);
}

TEST_F(Handshake, BackendsTokensWorkAgainOnceAWrongWallClockIsPutRight) {
  set_wall_clock_off_by(24h);
  request(1, new_token());
  EXPECT_TRUE(got_nothing(Drop::expired_token));
  wait(60s);
  set_wall_clock_off_by(0s);
  connect(1, new_token());

  set_wall_clock_off_by(-24h);
  request(2, new_token());
  EXPECT_TRUE(got_nothing(Drop::token_too_long_lived));
  wait(60s);
  set_wall_clock_off_by(0s);
  connect(2, new_token());
  EXPECT_EQ(connections, 2);
}

TEST_F(Handshake, UsedTokenStaysUsedWhenTheWallClockJumpsAheadAndBack) {
  for (const ConnectToken& token : {new_token(), server->mint({9})}) {
    connect(1, token);
    say_sealed(1, token, PacketType::disconnect, 1, {});
    set_wall_clock_off_by(1h);
    set_wall_clock_off_by(0s);
    request(1, token);
    EXPECT_TRUE(replies.empty());
  }
  EXPECT_EQ(connections, 2);
}

TEST_F(Handshake, OwnTokenEndsWithItsServerEvenIfTheKeyLastsOn) {
  const ConnectToken token = server->mint({9});
  restart();
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::forged_token));
}

TEST_F(Handshake, OneTokenBuysNoMoreChallengesThanAClientCouldAskFor) {
  const ConnectToken token = new_token();
  std::vector<std::uint8_t> challenge;
  for (int asked = 0; asked < 300; ++asked) {
    request(1, token);
    challenge = reply_body(token);
  }
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::reused_token));
  say_sealed(1, token, PacketType::response, 0, challenge);
  EXPECT_EQ(connections, 1);
}

TEST_F(Handshake, ForgedRequestsTakeNoPlaceInTheHistory) {
  config.max_remembered_tokens = 1;
  restart();
  const ConnectToken token = new_token();
  for (int port = 1; port <= 1000; ++port) {
    ConnectToken forged = token;
    forged.sealed.data[1024 - port] ^= 1;
    request(port, forged);
  }
  EXPECT_TRUE(got_nothing(Drop::forged_token, 1000));
  connect(1, token);
  EXPECT_EQ(connections, 1);
}

TEST_F(Handshake, LongerLivedTokenGetsNothing) {
  request(1, token_with(new_secret(), 31));
  EXPECT_TRUE(got_nothing(Drop::token_too_long_lived));
}

TEST_F(Handshake, TokenFromBeforeARestartGetsNothingAndANewOneWorksAtOnce) {
  const ConnectToken token = new_token();
  connect(1, token);
  wait(1s);
  config.first_mint_second = network.now().unix_seconds;
  restart();
  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::token_before_start));
  connect(1, new_token());
  EXPECT_EQ(connections, 2);
}

TEST_F(Handshake, PendingTokenAdmitsOnlyItsFirstAddress) {
  const ConnectToken token = new_token();
  request(1, token);
  const auto challenge = reply_body(token);
  request(2, token);
  EXPECT_TRUE(got_nothing(Drop::reused_token));
  say_sealed(2, token, PacketType::response, 0, challenge);
  EXPECT_TRUE(got_nothing(Drop::unknown_address));
  connect(1, token);
  EXPECT_EQ(connections, 1);
}

TEST_F(Handshake, UsedTokenAdmitsNobodyEvenAfterADisconnect) {
  const ConnectToken token = new_token();
  request(1, token);
  const auto challenge = reply_body(token);
  say_sealed(1, token, PacketType::response, 0, challenge);
  say_sealed(1, token, PacketType::disconnect, 1, {});
  wait(29s);

  request(1, token);
  EXPECT_TRUE(got_nothing(Drop::reused_token));
  request(2, token);
  EXPECT_TRUE(got_nothing(Drop::reused_token, 2));
  say_sealed(1, token, PacketType::response, 0, challenge);
  EXPECT_TRUE(got_nothing(Drop::unknown_address));
  EXPECT_EQ(connections, 1);
}

TEST_F(Handshake, FullHistoryRefusesNewTokensUntilOldOnesExpire) {
  config.max_remembered_tokens = 2;
  restart();
  connect(1, new_token());
  request(2, new_token());
  request(3, new_token());
  EXPECT_TRUE(got_nothing(Drop::token_history_full));
  wait(30s);
  connect(3, new_token());
  EXPECT_EQ(connections, 2);
}

TEST_F(Handshake, ResponseMustAnswerTheTokenPendingAtItsAddress) {
  // The same client id and user data, so only the tokens themselves differ.
  const PrivateToken secret = new_secret();
  const ConnectToken first = token_with(secret);
  const ConnectToken second = token_with(secret);
  request(1, first);
  const auto challenge = reply_body(first);
  request(2, second);
  say_sealed(2, second, PacketType::response, 0, challenge);
  EXPECT_TRUE(got_nothing(Drop::bad_challenge));
  say_sealed(1, new_token(), PacketType::response, 0, challenge);
  EXPECT_TRUE(got_nothing(Drop::forged_packet));
  EXPECT_EQ(connections, 0);
}

TEST_F(Handshake, ConnectedAddressOrClientIdIsRefused) {
  const PrivateToken secret = new_secret();
  connect(1, token_with(secret));
  request(2, token_with(secret));
  EXPECT_TRUE(got_nothing(Drop::already_connected));
  request(1, new_token());
  EXPECT_TRUE(got_nothing(Drop::already_connected, 2));
}

TEST_F(Handshake, PayloadsFollowAKeepAliveUntilTheClientIsConfirmed) {
  const ConnectToken token = new_token();
  connect(1, token);
  replies.clear();
  server->send(0, ByteArray<1>{1});
  ASSERT_EQ(replies.size(), 2U);
  EXPECT_EQ(reply(0).type, PacketType::keep_alive);

  say_payload(1, token, 1);
  server->send(0, ByteArray<1>{1});
  ASSERT_EQ(replies.size(), 1U);
  EXPECT_EQ(reply().type, PacketType::payload);
}

TEST_F(Handshake, ReplayedPacketGetsNothingAndTheWindowIs256) {
  const ConnectToken token = new_token();
  connect(1, token);
  say_payload(1, token, 1000);
  say_payload(1, token, 1000);
  EXPECT_TRUE(got_nothing(Drop::replayed_packet));
  say_payload(1, token, 1000 - 256);
  EXPECT_TRUE(got_nothing(Drop::replayed_packet, 2));
  say_payload(1, token, 1000 - 255);
  EXPECT_EQ(payloads, 2);
}

TEST_F(Handshake, WindowDoesNotOverflowAtTheLastSequence) {
  const ConnectToken token = new_token();
  connect(1, token);
  for (const Sequence sequence : {UINT64_MAX, UINT64_MAX - 1, UINT64_MAX, Sequence{5}}) {
    say_payload(1, token, sequence);
  }
  EXPECT_EQ(payloads, 2);
  EXPECT_TRUE(got_nothing(Drop::replayed_packet, 2));
}

TEST_F(Handshake, ForgedPacketNeitherMovesTheWindowNorDisconnects) {
  const ConnectToken token = new_token();
  connect(1, token);
  say_payload(1, new_token(), 1'000'000);
  say_sealed(1, new_token(), PacketType::disconnect, 2, {});
  EXPECT_TRUE(got_nothing(Drop::forged_packet, 2));
  say_payload(2, token, 1);
  EXPECT_TRUE(got_nothing(Drop::unknown_address));
  say_payload(1, token, 1);
  EXPECT_EQ(payloads, 1);
}

TEST_F(Handshake, SilentClientIsKeptAliveAndThenTimedOut) {
  connect(1, new_token());
  replies.clear();
  wait(4s);
  EXPECT_EQ(reply().type, PacketType::keep_alive);
  EXPECT_EQ(timeouts, 0);
  wait(2s);
  EXPECT_EQ(timeouts, 1);
}

TEST_F(Handshake, TimeoutOfZeroOrLessMeansNone) {
  for (const std::int32_t seconds : {0, -1}) {
    PrivateToken secret = new_secret();
    secret.terms.timeout_seconds = seconds;
    connect(connections + 1, token_with(secret));
  }
  wait(60s);
  EXPECT_EQ(server->connections(), 2U);
  EXPECT_EQ(timeouts, 0);
}

TEST_F(Handshake, ClientTriesEachAddressOfItsTokenThroughLoss) {
  PrivateToken secret = new_secret();
  secret.terms.servers.insert(secret.terms.servers.begin(), address_with_port(1));
  network.conditions = {.loss_percent = 30, .duplicate_percent = 20, .jitter = 50ms};
  test::SimulatedNetwork::Socket own(network, 2);
  Client client(token_with(secret), own, network.now().steady);

  for (int step = 0; step < 800 && client.state() != Client::State::connected; ++step) {
    client.update(network.now().steady);
    wait(10ms);
    network.deliver([&](const Datagram& datagram) {
      PayloadBuffer buffer;
      if (datagram.to == socket.address()) server->receive({datagram.from}, datagram.bytes);
      if (datagram.to == own.address()) {
        client.receive(datagram.from, datagram.bytes, network.now().steady, buffer);
      }
    });
  }
  EXPECT_EQ(client.state(), Client::State::connected);
  EXPECT_EQ(connections, 1);
}

}  // namespace
}  // namespace volley::link
