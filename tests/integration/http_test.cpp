// The routes, with good requests and bad.
#include <list>

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "protocol/link/token.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Http, JoinTakesAnyOfItsFieldsAndMakesTheRoom) {
  const RunningServer server;
  const auto named = boost::json::parse(
      server.request({"/v1/join", R"({"room": "r", "name": null, "player": "p"})"}).body);
  EXPECT_EQ(named.at("room"), "r");
  EXPECT_EQ(named.at("player"), "p");
  const auto token = link::read_token(link::from_base64(named.at("token").as_string()).value());
  EXPECT_EQ(token.value().terms.servers, std::vector{server.udp});
  EXPECT_TRUE(server.reaches("volley_rooms", 1));

  const auto first = boost::json::parse(server.request({"/v1/join", ""}).body);
  const auto second = boost::json::parse(server.request({"/v1/join", "{}"}).body);
  EXPECT_EQ(first.at("room"), second.at("room"));
  EXPECT_NE(first.at("player"), second.at("player"));
}

TEST(Http, BadJoinIsToldWhatIsWrong) {
  const RunningServer server;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"room=a", "not JSON"},
      {std::string(3000, '['), "not JSON"},
      {"[]", "must be a JSON object"},
      {R"({"rom": "a"})", R"(unknown field "rom")"},
      {R"({"room": 5})", R"("room" must be text)"},
      {R"({"name": "a\nb"})", "no control characters"},
      {R"({"player": ")" + std::string(65, 'x') + R"("})", "at most 64 bytes"},
  };
  for (const auto& [body, words] : cases) {
    const client::HttpResult result = server.request({"/v1/join", body});
    EXPECT_EQ(result.status, 400U);
    EXPECT_THAT(client::describe_failure(result), HasSubstr(words));
  }
}

TEST(Http, MalformedRequestsGetAJsonErrorWithTheFittingStatus) {
  const RunningServer server;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"GET /nowhere HTTP/1.1\r\n\r\n", "404"},
      {"GET /v1/join HTTP/1.1\r\n\r\n", "405"},
      {"DELETE /metrics HTTP/1.1\r\n\r\n", "405"},
      {"POST / HTTP/1.1\r\n\r\n", "405"},
      {"GET /inspector/../openapi.yaml HTTP/1.1\r\n\r\n", "404"},
      {"GET /v1/picture HTTP/1.1\r\n\r\n", "400"},
      {"GET /v1/picture?room=%f HTTP/1.1\r\n\r\n", "400"},
      {"GET /v1/picture?room=%ff HTTP/1.1\r\n\r\n", "400"},
      {"GET /v1/picture?room=absent HTTP/1.1\r\n\r\n", "404"},
      {"GET /v1/rooms HTTP/1.1\r\n\r\n", "403"},
      {"\x16\x03\x01 hello\r\n\r\n", "400"},
      {"POST /v1/join HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "400"},
      {"POST /v1/join HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", "400"},
      {"POST /v1/join HTTP/1.1\r\nContent-Length: 99999\r\n\r\n" + std::string(99999, ' '), "413"},
      {"POST /v1/join HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfffff\r\n", "413"},
      {"GET / HTTP/1.1\r\nX: " + std::string(20000, 'x') + "\r\n\r\n", "431"},
  };
  for (const auto& [request, status] : cases) {
    const std::string answer = RawSocket(RawSocket::Kind::tcp, server.http).exchange(request);
    ASSERT_THAT(answer, StartsWith("HTTP/1.1 " + status)) << request.substr(0, 60);
    EXPECT_TRUE(boost::json::parse(answer.substr(answer.find("\r\n\r\n"))).at("error").is_string());
  }
  EXPECT_TRUE(server.get("/healthz").ok());
}

TEST(Http, OneConnectionServesSeveralRequestsAndHeadHasNoBody) {
  const RunningServer server;
  const std::string answer =
      RawSocket(RawSocket::Kind::tcp, server.http)
          .exchange("HEAD /healthz HTTP/1.1\r\n\r\nGET /readyz?verbose HTTP/1.1\r\n\r\n");
  EXPECT_THAT(answer, HasSubstr("\r\n\r\nHTTP/1.1 200"));
  EXPECT_THAT(answer, testing::EndsWith("\r\n\r\nok\n"));
}

TEST(Http, IdleConnectionsBeyondTheLimitDoNotShutOutAHealthCheck) {
  const RunningServer server;
  std::list<RawSocket> idle;
  for (int count = 0; count < 600; ++count) idle.emplace_back(RawSocket::Kind::tcp, server.http);
  EXPECT_EQ(server.client({"health"}).exit_code(), 0);
  EXPECT_THAT(idle.front().await_answer(""),
              testing::AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("too_many_connections")));
}

// Had the server waited for a stalled connection, that would have its 408 before the checks end.
TEST(Http, StalledConnectionsHoldUpNeitherHealthNorTicksAndGetA408) {
  const RunningServer server;
  const RawSocket resting(RawSocket::Kind::tcp, server.http);
  resting.send("GET /healthz HTTP/1.1\r\n\r\n");
  std::list<RawSocket> stalled;
  for (int count = 0; count < 200; ++count) {
    stalled.emplace_back(RawSocket::Kind::tcp, server.http)
        .send(count % 2 == 0 ? "GET /metrics HTTP/1.1\r\nHost: "
                             : "POST /v1/join HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
  }
  const double ticks = server.metric("volley_ticks_total");
  EXPECT_TRUE(server.get("/healthz").ok());
  EXPECT_TRUE(server.request({"/v1/join", ""}).ok());
  EXPECT_TRUE(eventually([&] { return server.metric("volley_ticks_total") > ticks + 30; }));
  EXPECT_TRUE(std::ranges::none_of(stalled, &RawSocket::has_input));

  for (const RawSocket& socket : stalled) {
    ASSERT_THAT(socket.await_answer(""), StartsWith("HTTP/1.1 408"));
  }
  EXPECT_THAT(resting.await_answer(""), testing::EndsWith("ok\n")) << "it is owed no error";
}

TEST(Http, FullServerIsHealthyButNotReady) {
  const RunningServer server({"--max-sessions", "1"});
  EXPECT_TRUE(server.get("/readyz").ok());
  const Process bot = server.client({});
  ASSERT_TRUE(server.reaches("volley_sessions", 1));
  EXPECT_EQ(server.get("/readyz").status, 503U);
  EXPECT_EQ(server.request({"/v1/join", ""}).status, 503U);
  EXPECT_TRUE(server.get("/healthz").ok());
}

}  // namespace
}  // namespace volley::test
