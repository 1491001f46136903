#include "client_stub/net/http_client.hpp"

#include <algorithm>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/json/parse.hpp>

#include "client_stub/net/resolver.hpp"
#include "protocol/platform/endpoint.hpp"

namespace volley::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr auto deadline = std::chrono::seconds(4);
constexpr auto look_up_interval = std::chrono::milliseconds(2);
constexpr std::uint64_t max_body_bytes = 64 << 20;

class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(asio::io_context& context, const Url& server, const HttpRequest& request,
           HttpClient::Done done)
      : server_(server),
        resolver_(server.host),
        timer_(context),
        stream_(context),
        done_(std::move(done)) {
    request_.method(request.json ? beast::http::verb::post : beast::http::verb::get);
    request_.target(server.prefix + request.path);
    request_.set(beast::http::field::host, server.authority());
    request_.keep_alive(false);
    if (request.json) request_.set(beast::http::field::content_type, "application/json");
    if (!request.bearer.empty()) {
      request_.set(beast::http::field::authorization, "Bearer " + request.bearer);
    }
    request_.body() = request.json.value_or("");
    request_.prepare_payload();
    parser_.body_limit(max_body_bytes);
  }

  void start() { look_up_after({}); }

 private:
  auto then(void (Exchange::*next)()) {
    return [self = shared_from_this(), next](ErrorCode failure, const auto& /*result*/) {
      if (!self->failed(failure)) (*self.*next)();
    };
  }

  void look_up_after(asio::steady_timer::duration delay) {
    timer_.expires_after(delay);
    timer_.async_wait([self = shared_from_this()](ErrorCode /*cancelled*/) {
      if (const auto& answer = self->resolver_.poll()) {
        self->connect(*answer);
      } else {
        self->look_up_after(look_up_interval);
      }
    });
  }

  void connect(const Resolver::Answer& answer) {
    if (answer.addresses.empty()) {
      fail(answer.failure);
      return;
    }
    std::vector<Tcp::endpoint> endpoints;
    endpoints.reserve(answer.addresses.size());
    for (const link::Address& address : answer.addresses) {
      endpoints.emplace_back(platform::to_endpoint(address).address(),
                             static_cast<std::uint16_t>(std::stoi(server_.port)));
    }
    stream_.expires_after(deadline);
    stream_.async_connect(endpoints, then(&Exchange::write));
  }
  void write() { beast::http::async_write(stream_, request_, then(&Exchange::read)); }
  void read() { beast::http::async_read(stream_, buffer_, parser_, then(&Exchange::finish)); }
  void finish() { done_({.status = parser_.get().result_int(), .body = parser_.release().body()}); }

  bool failed(ErrorCode failure) {
    if (failure) fail(failure == beast::error::timeout ? "no answer" : failure.message());
    return failure.failed();
  }

  void fail(const std::string& why) {
    done_({.body = "cannot reach http://" + server_.authority() + ": " + why});
  }

  Url server_;
  Resolver resolver_;
  asio::steady_timer timer_;
  beast::tcp_stream stream_;
  HttpClient::Done done_;
  beast::http::request<beast::http::string_body> request_;
  beast::flat_buffer buffer_;
  beast::http::response_parser<beast::http::string_body> parser_;
};

}  // namespace

struct HttpClient::State {
  Url server;
  asio::io_context context;
};

HttpClient::HttpClient(Url server) : state_(std::make_unique<State>()) {
  state_->server = std::move(server);
}

HttpClient::~HttpClient() = default;

void HttpClient::send(const HttpRequest& request, Done done) {
  std::make_shared<Exchange>(state_->context, state_->server, request, std::move(done))->start();
}

void HttpClient::poll() {
  state_->context.restart();
  state_->context.poll();
}

HttpResult HttpClient::fetch(const HttpRequest& request) {
  HttpResult outcome;
  send(request, [&outcome](const HttpResult& result) { outcome = result; });
  state_->context.restart();
  state_->context.run();
  return outcome;
}

std::string describe_failure(const HttpResult& result) {
  if (result.status == 0) return result.body;
  ErrorCode failure;
  const boost::json::value body = boost::json::parse(result.body, failure);
  const boost::json::value* message = body.find_pointer("/message", failure);
  std::string text = message != nullptr && message->is_string()
                         ? std::string(message->get_string())
                         : "the answer is not from a Volley server";
  std::ranges::replace_if(text, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, '?');
  return text + " (HTTP " + std::to_string(result.status) + ")";
}

}  // namespace volley::client
