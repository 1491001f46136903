// HTTP as real clients use it, and flags as real platforms set them.
#include <gmock/gmock.h>

#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(HttpClients, OneThatExpects100GetsItBeforeItSendsItsBody) {
  const RunningServer server;
  const RawSocket client(RawSocket::Kind::tcp, server.http);
  client.send("POST /v1/join HTTP/1.1\r\nExpect: 100-Continue\r\nContent-Length: 12\r\n\r\n");
  ASSERT_TRUE(eventually([&] { return client.has_input(); }));
  const std::string answer = client.exchange(R"({"room":"a"})");
  EXPECT_THAT(answer, StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK"));
  EXPECT_THAT(answer, HasSubstr(R"("room":"a")"));
}

TEST(HttpClients, OneThatExpects100GetsItEvenWithNoBodyOrTooLargeAOne) {
  const RunningServer server;
  EXPECT_THAT(RawSocket(RawSocket::Kind::tcp, server.http)
                  .exchange("GET /healthz HTTP/1.1\r\nExpect: 100-continue\r\n\r\n"),
              StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200"));
  EXPECT_THAT(RawSocket(RawSocket::Kind::tcp, server.http)
                  .await_answer("POST /v1/join HTTP/1.1\r\nExpect: 100-continue\r\n"
                                "Content-Length: 4097\r\n\r\n"),
              StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 413"));
}

TEST(HttpClients, EveryAnswerHasADate) {
  const RunningServer server;
  for (const char* request : {"GET /healthz HTTP/1.1\r\n\r\n", "nonsense\r\n\r\n"}) {
    EXPECT_THAT(RawSocket(RawSocket::Kind::tcp, server.http).exchange(request),
                testing::ContainsRegex("\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} "
                                       "[0-9]{2}:[0-9]{2}:[0-9]{2} GMT\r\n"));
  }
}

TEST(HttpClients, TargetMayBeAWholeUrl) {
  const RunningServer server;
  const auto get = [&](const std::string& target) {
    return RawSocket(RawSocket::Kind::tcp, server.http)
        .exchange("GET " + target + " HTTP/1.1\r\n\r\n");
  };
  EXPECT_THAT(get("http://example.test:9777/healthz"), testing::EndsWith("\r\n\r\nok\n"));
  EXPECT_THAT(get("HTTPS://[::1]/v1/picture?room=a/b"), HasSubstr(R"(no room \"a/b\")"));
  EXPECT_THAT(get("http://example.test"), HasSubstr("text/html"));
}

TEST(HttpClients, NoRoomIsNamedWithOneOrTwoDots) {
  const Backend backend;
  for (const std::string name : {".", ".."}) {
    for (const Reply& reply : {backend.call("POST /v1/rooms", R"({"name": ")" + name + "\"}"),
                               backend.call("POST /v1/join", R"({"room": ")" + name + "\"}")}) {
      EXPECT_EQ(reply.status, 400);
      EXPECT_THAT(reply.text("message"), HasSubstr("which a URL cannot hold"));
    }
  }
  EXPECT_EQ(backend.call("POST /v1/rooms", R"({"name": "..."})").status, 201);
}

TEST(ServiceLinks, AreIgnoredWithAWarning) {
  Process server(server_program(), {"--port", "0", "--http-port", "0"},
                 {"VOLLEY_PORT=udp://10.0.0.7:7777", "VOLLEY_WEB_PORT=tcp://10.0.0.8:80"});
  ASSERT_TRUE(eventually([&] { return server.err().find("tokens name") != std::string::npos; }))
      << server.err();
  EXPECT_THAT(server.err(), HasSubstr(R"(ignoring VOLLEY_PORT="udp://10.0.0.7:7777")"));
  EXPECT_THAT(server.err(), HasSubstr(R"(ignoring VOLLEY_WEB_PORT="tcp://10.0.0.8:80")"));
  EXPECT_THAT(server.err(), testing::Not(HasSubstr("browsers play")));
}

TEST(ReportUrl, WrongOneStopsTheStartWithOneLineThatKeepsItsSecret) {
  const TemporaryFolder folder;
  const auto refusal_of = [](Words flags) {
    flags.insert(flags.end(), {"--port", "0", "--http-port", "0"});
    Process server(server_program(), std::move(flags));
    EXPECT_EQ(server.exit_code(), 2);
    EXPECT_EQ(std::ranges::count(server.err(), '\n'), 1) << server.err();
    return server.err();
  };
  for (const char* url :
       {"127.0.0.1/secret", "ftp://127.0.0.1/secret", "file:///secret", "http://", "http:///secret",
        "http://a:secret@127.0.0.1:99999/", "http://a b/secret"}) {
    EXPECT_THAT(refusal_of({"--results", folder.path(), "--report-url", url}),
                testing::AllOf(HasSubstr("--report-url: "), testing::Not(HasSubstr("secret"))));
  }
  EXPECT_THAT(refusal_of({"--report-url", "http://127.0.0.1:1"}), HasSubstr("give --results"));
  EXPECT_THAT(refusal_of({"--results", folder.path(), "--report-url", "https://127.0.0.1:1",
                          "--report-ca-file", folder.path("none")}),
              HasSubstr("--report-ca-file: cannot read"));
}

}  // namespace
}  // namespace volley::test
