// The web port of the real server: what it serves, who plays through it, and its limits.
#include <list>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "server/host/transport/websocket_transport.hpp"
#include "tests/operations/backend.hpp"
#include "tests/support/websocket_frames.hpp"

namespace volley::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class WebBackend : public Backend {
 public:
  explicit WebBackend(Words arguments = {"--open-join"})
      : Backend(std::move(arguments), {"VOLLEY_WEB_PORT=0"}) {
    EXPECT_TRUE(logs("browsers play at"));
    web = address_after(server.process.err(), "play at http://");
  }

  /// `headers` each end with CRLF.
  [[nodiscard]] std::string ask(const std::string& line, const std::string& headers = "") const {
    return RawSocket(RawSocket::Kind::tcp, web)
        .await_answer(line + " HTTP/1.1\r\nHost: play.test:81\r\nConnection: close\r\n" + headers +
                      "\r\n");
  }

  void upgrade(const RawSocket& socket) const {
    std::string request = "GET /ws HTTP/1.1\r\n";
    for (const auto& [name, value] : upgrade_headers())
      request.append(name).append(": ").append(value).append("\r\n");
    socket.send(request + "\r\n");
    EXPECT_TRUE(eventually([&] { return socket.has_input(); })) << platform::to_string(web);
  }

  /// Returns all that comes back before the server closes the WebSocket.
  [[nodiscard]] std::string answer_to(const std::string& frames) const {
    const RawSocket socket(RawSocket::Kind::tcp, web);
    upgrade(socket);
    return socket.await_answer(frames);
  }

  [[nodiscard]] bool has_refused(const std::string& reason, int count = 1) const {
    return server.reaches("volley_web_refused_total{reason=\"" + reason + "\"}", count);
  }

  link::Address web;
};

std::string request_frame(const std::string& token) {
  const auto request =
      link::write_request(link::read_token(link::from_base64(token).value()).value().sealed);
  return websocket_frame(binary_frame, {request.begin(), request.end()});
}

std::string times(int count, const std::string& frame) {
  std::string all;
  for (; count > 0; --count) all += frame;
  return all;
}

TEST(WebPort, ReachesEveryWorkerAndItsPlayersShareRoomsWithThoseOverUdp) {
  const WebBackend backend({"--workers", "2"});
  const Process over_udp = backend.bots({"--bots", "2", "--rooms", "2", "--seconds", "120"});
  ASSERT_TRUE(backend.server.reaches("volley_sessions", 2));
  Process over_web = backend.bots(
      {"--bots", "2", "--rooms", "2", "--transport", "ws", "--seconds", "120", "--json"});
  ASSERT_TRUE(backend.server.reaches("volley_sessions", 4));
  ASSERT_TRUE(eventually(
      [&] { return backend.server.metric("volley_websocket_sent_datagrams_total") > 120; }));
  EXPECT_EQ(backend.server.metric("volley_websocket_connections"), 2);

  const boost::json::value stats = backend.server.stats();
  for (const auto& room : stats.at("rooms").as_array()) {
    EXPECT_EQ(room.at_pointer("/sessions/0/link/transport"), "udp");
    EXPECT_EQ(room.at_pointer("/sessions/1/link/transport"), "websocket");
  }
  EXPECT_NE(stats.at_pointer("/rooms/0/worker"), stats.at_pointer("/rooms/1/worker"));
  Process table = backend.server.client({"stats"});
  EXPECT_EQ(table.exit_code(), 0);
  EXPECT_THAT(table.out(), HasSubstr("players, 1 over WebSocket\n"));
  over_web.signal(SIGINT);
  EXPECT_EQ(over_web.exit_code(), 0) << over_web.err();
  EXPECT_THAT(over_web.out(), testing::ContainsRegex(R"("bullets_seen":[1-9])"));
  EXPECT_TRUE(
      eventually([&] { return backend.server.metric("volley_websocket_connections") == 0; }));
}

TEST(WebPort, ServesNothingPrivateAndJoinsOnlyIfThatIsOpen) {
  const WebBackend backend(Words{});
  const std::string key = std::string("Authorization: Bearer ") + Backend::api_key + "\r\n";
  for (const std::string line :
       {"GET /metrics", "GET /v1/stats", "GET /v1/rooms", "POST /v1/rooms", "POST /v1/drain",
        "GET /v1/picture?room=a", "GET /healthz", "GET /readyz", "GET /openapi.yaml",
        "GET /inspector/main.js", "GET /../metrics", "POST /v1/join"})
    EXPECT_THAT(backend.ask(line, key), StartsWith("HTTP/1.1 404")) << line;
  EXPECT_THAT(backend.ask("GET /"), AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("<title>Volley")));
  EXPECT_EQ(backend.call("POST /v1/join").text("websocket"),
            "ws://" + platform::to_string(backend.web) + "/ws");
}

TEST(WebPort, JoinNamesTheHostThatWasAskedUnlessAnAddressIsSet) {
  const WebBackend plain;
  EXPECT_THAT(plain.ask("POST /v1/join"), HasSubstr(R"("websocket":"ws://play.test:81/ws")"));
  EXPECT_THAT(plain.ask("POST /v1/join", "X-Forwarded-Proto: https\r\n"),
              HasSubstr(R"("websocket":"wss://play.test:81/ws")"));

  const WebBackend proxied({"--open-join", "--public-web-url", "wss://game.test/a/ws"});
  EXPECT_THAT(proxied.ask("POST /v1/join"), HasSubstr("wss://game.test/a/ws"));
  EXPECT_EQ(proxied.call("POST /v1/join").text("websocket"), "wss://game.test/a/ws");
}

TEST(WebPort, AllowsItsOwnPageAndTheListedOriginsAlone) {
  const WebBackend backend({"--open-join", "--allow-origin", "https://Studio.test:443/"});
  for (const std::string origin : {"https://studio.test", "http://play.test:81"}) {
    const auto is_shared = HasSubstr("Access-Control-Allow-Origin: " + origin + "\r\n");
    const std::string header = "Origin: " + origin + "\r\n";
    EXPECT_THAT(backend.ask("POST /v1/join", header), AllOf(StartsWith("HTTP/1.1 200"), is_shared));
    EXPECT_THAT(backend.ask("OPTIONS /v1/join", header),
                AllOf(StartsWith("HTTP/1.1 204"), is_shared));
  }
  for (const std::string line : {"POST /v1/join", "GET /ws"}) {
    for (const std::string origin :
         {"https://studio.test.other.test", "http://a.play.test:81", "null"}) {
      EXPECT_THAT(backend.ask(line, "Origin: " + origin + "\r\n"),
                  AllOf(StartsWith("HTTP/1.1 403"), Not(HasSubstr("Access-Control"))));
    }
  }
  EXPECT_TRUE(backend.has_refused("origin", 6));
}

TEST(WebPort, EachBadStreamIsClosedAndCountedBeforeATokenOrAfterWhileOthersPlay) {
  const WebBackend backend;
  UdpPlayer player(backend.token_for("{}"));
  ASSERT_TRUE(player.connects());
  const std::string huge_header = binary_frame + std::string("\xff\0\0\1\0\0\0\0\0mask", 13);
  for (const auto& [frames, reason] : std::vector<std::pair<std::string, std::string>>{
           {websocket_frame(text_frame, "hello"), "text_frame"},
           {huge_header, "frame_too_large"},
           {"\x82\x01x", "bad_frame"},
           {times(2000, websocket_frame(ping_frame, "")), "too_fast"}}) {
    std::ignore = backend.answer_to(frames);
    std::ignore = backend.answer_to(request_frame(backend.token_for("{}")) + frames);
    EXPECT_TRUE(backend.has_refused(reason, 2)) << reason;
    EXPECT_TRUE(player.sees_room_go_on());
  }
  std::ignore =
      backend.answer_to(websocket_frame(first_fragment, "") +
                        times(20, websocket_frame(middle_fragment, std::string(100, 'x'))));
  EXPECT_TRUE(backend.has_refused("frame_too_large", 3));
  EXPECT_THAT(backend.answer_to(websocket_frame(binary_frame, "no token")), HasSubstr("bad_token"));
  EXPECT_THAT(backend.ask("GET /ws"), StartsWith("HTTP/1.1 4"));
  EXPECT_TRUE(backend.has_refused("bad_handshake"));
  EXPECT_TRUE(player.sees_room_go_on());
}

TEST(WebPort, TokenThatHasBeenUsedHoldsNoConnection) {
  const WebBackend backend;
  const std::string token = backend.token_for("{}");
  ASSERT_TRUE(UdpPlayer(token).connects());
  EXPECT_THAT(backend.answer_to(request_frame(token)), HasSubstr("bad_token"));
  EXPECT_TRUE(backend.has_refused("bad_token"));
}

TEST(WebPort, ConnectionsThatNeverSpeakGiveWayToAPlayerAndTimeOut) {
  const WebBackend backend;
  std::list<RawSocket> silent;
  for (int count = 0; count < 600; ++count) silent.emplace_back(RawSocket::Kind::tcp, backend.web);
  for (int count = 0; count < 20; ++count)
    backend.upgrade(silent.emplace_back(RawSocket::Kind::tcp, backend.web));
  Process bot = backend.bots({"--transport", "ws", "--seconds", "120"});
  EXPECT_TRUE(backend.server.reaches("volley_sessions", 1));
  EXPECT_GE(backend.server.metric(R"(volley_web_refused_total{reason="too_many_connections"})"),
            88);
  EXPECT_THAT(silent.back().await_answer(""), HasSubstr("token_timeout"));
  EXPECT_TRUE(backend.has_refused("token_timeout", 20));
  bot.signal(SIGINT);
  EXPECT_EQ(bot.exit_code(), 0) << bot.err();
}

TEST(WebPort, EachMistakeInItsFlagsIsNamed) {
  for (const auto& [flags, mistake] : std::vector<std::pair<Words, std::string>>{
           {{"--web-port", "0", "--allow-origin", "example.com"}, "use a scheme and a host"},
           {{"--web-port", "0", "--allow-origin", "https://a.test/game"},
            "use a scheme and a host"},
           {{"--web-port", "0", "--public-web-url", "https://a.test"}, "use ws:// or wss://"},
           {{"--public-web-url", "wss://a.test/ws"}, "--web-port"}}) {
    Process server(server_program(), flags);
    EXPECT_EQ(server.exit_code(), 2);
    EXPECT_THAT(server.err(), HasSubstr(mistake));
  }
  const RunningServer server;
  Process bot = server.client({"--transport", "ws"});
  EXPECT_EQ(bot.exit_code(), 1);
  EXPECT_THAT(bot.err(), HasSubstr("start it with --web-port"));
}

// One worker's transport, with a client on loopback that has sent its first datagram.
class OneWebSocket : public testing::Test {
 protected:
  using Tcp = boost::asio::ip::tcp;

  void SetUp() override {
    Tcp::acceptor acceptor(context, {boost::asio::ip::address_v4::loopback(), 0});
    client.connect(acceptor.local_endpoint());
    client.non_blocking(true);
    bool has_paused = false;
    auto socket = host::WebSocket::accept(context, acceptor.accept().release(), upgrade_headers(),
                                          [&](link::Bytes) { return !(has_paused = true); });
    client.write_some(boost::asio::buffer(websocket_frame(binary_frame, "first")));
    context.run();
    ASSERT_TRUE(has_paused);
    socket->detach();
    transport.adopt(std::move(socket));
    address = receive().front().route.remote;
  }

  std::span<const host::Transport::Arrival> receive() {
    return transport.receive(host::Transport::WallTime::max()).datagrams;
  }

  host::WebReport send_snapshot() {
    transport.send(address, link::DatagramBuffer{});
    transport.flush();
    host::Report report;
    transport.add_to(report);
    return report.web;
  }

  boost::asio::io_context context;
  Tcp::socket client{context};
  host::WebSocketTransport transport{1, 1000};
  link::Address address;
};

TEST_F(OneWebSocket, ThatIsNotReadHasItsSnapshotsDroppedAndGetsFreshOnesOnceItIs) {
  constexpr std::uint64_t snapshots = 5000;
  for (std::uint64_t sent = 1; sent < snapshots; ++sent) send_snapshot();
  const host::WebReport stalled = send_snapshot();
  EXPECT_EQ(stalled.connections, 1U);
  // What the client's own kernel takes is not the server's to drop.
  Tcp::socket::receive_buffer_size held;
  client.get_option(held);
  EXPECT_LT((snapshots - stalled.stale_datagrams) * link::max_datagram_size,
            2U * held.value() + 65536);

  std::uint64_t dropped = stalled.stale_datagrams;
  EXPECT_TRUE(eventually([&] {
    std::array<char, 65536> bytes{};
    boost::system::error_code empty;
    while (client.read_some(boost::asio::buffer(bytes), empty) > 0) {
    }
    const std::uint64_t before = std::exchange(dropped, send_snapshot().stale_datagrams);
    return dropped == before;
  }));
}

TEST_F(OneWebSocket, WithAnEndlessFrameOfNothingIsClosed) {
  client.write_some(boost::asio::buffer(websocket_frame(first_fragment, "")));
  const std::string nothing = times(10'000, websocket_frame(middle_fragment, ""));
  std::size_t sent = 0;
  EXPECT_TRUE(eventually([&] {
    for (int round = 0; round < 20; ++round) {
      boost::system::error_code full;
      sent += client.write_some(boost::asio::buffer(nothing) + sent % nothing.size(), full);
      EXPECT_TRUE(receive().empty());
    }
    return send_snapshot().refusals[static_cast<std::size_t>(host::WebRefusal::too_fast)] == 1;
  }));
}

}  // namespace
}  // namespace volley::test
