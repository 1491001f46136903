// The HTTP listener's limits that no route of a small server reaches.
#include "server/http/listener.hpp"

#include <list>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <gmock/gmock.h>

#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

class Listening : public testing::Test {
 protected:
  ~Listening() override { context_.stop(); }

  link::Address serve(http::Handler handler,
                      std::chrono::milliseconds timeout = std::chrono::seconds(10)) {
    listener_.start(std::move(handler), timeout);
    const link::Address address = listener_.address();
    thread_ = std::jthread([this] { context_.run(); });
    return address;
  }

  void keep_waiting(const http::Respond& respond) { waiting_ = respond; }

  static constexpr std::string_view request = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";

 private:
  boost::asio::io_context context_;
  http::Listener listener_{context_, {.ip = {127, 0, 0, 1}}};
  http::Respond waiting_;
  std::jthread thread_;
};

TEST_F(Listening, ResponsesThatNobodyReadsAreGivenUpBeforeTheyFillTheMemory) {
  static constexpr std::size_t body_bytes = 40 << 20;
  const link::Address address =
      serve([](const http::Request& /*request*/, const http::Respond& respond) {
        respond({.body = std::string(body_bytes, 'x')});
      });
  std::list<RawSocket> clients;
  for (int count = 0; count < 4; ++count) {
    clients.emplace_back(RawSocket::Kind::tcp, address).send(request);
    ASSERT_TRUE(eventually([&] { return clients.back().has_input(); }));
  }
  EXPECT_LT(clients.front().await_answer("").size(), body_bytes);
  EXPECT_GT(clients.back().await_answer("").size(), body_bytes);
}

TEST_F(Listening, RequestThatAStalledWorkerNeverAnswersGetsA503) {
  const link::Address address =
      serve([this](const http::Request& /*request*/,
                   const http::Respond& respond) { keep_waiting(respond); },
            std::chrono::milliseconds(50));
  EXPECT_THAT(RawSocket(RawSocket::Kind::tcp, address).await_answer(request),
              testing::AllOf(testing::StartsWith("HTTP/1.1 503"), testing::HasSubstr("busy")));
}

}  // namespace
}  // namespace volley::test
