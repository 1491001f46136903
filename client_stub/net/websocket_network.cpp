#include "client_stub/net/websocket_network.hpp"

#include <deque>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/websocket.hpp>

#include "client_stub/net/resolver.hpp"
#include "protocol/platform/endpoint.hpp"

namespace volley::client {
namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

// Once it has failed it carries nothing, which the link treats as loss.
class WebStream : public std::enable_shared_from_this<WebStream> {
 public:
  WebStream(asio::io_context& context, Url url)
      : url_(std::move(url)), resolver_(url_.host), stream_(context) {
    stream_.binary(true);
    stream_.read_message_max(link::max_datagram_size);
  }

  void connect_once_resolved() {
    if (is_resolved_) return;
    const std::optional<Resolver::Answer>& answer = resolver_.poll();
    if (!answer) return;
    is_resolved_ = true;
    std::vector<Tcp::endpoint> endpoints;
    endpoints.reserve(answer->addresses.size());
    for (const link::Address& address : answer->addresses) {
      endpoints.emplace_back(platform::to_endpoint(address).address(),
                             static_cast<std::uint16_t>(std::stoi(url_.port)));
    }
    asio::async_connect(stream_.next_layer(), endpoints, then(&WebStream::greet));
  }

  // The socket does not block, and a write that would ends the stream.
  void send(link::Bytes datagram) {
    ErrorCode lost;
    if (stream_.is_open()) stream_.write(asio::buffer(datagram.data(), datagram.size()), lost);
  }

  void close() {
    ErrorCode ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  std::deque<std::vector<std::uint8_t>> arrived;

 private:
  struct Step {
    std::shared_ptr<WebStream> self;
    void (WebStream::*next)();

    void operator()(ErrorCode failure, const auto&... /*results*/) const {
      if (!failure) (*self.*next)();
    }
  };
  Step then(void (WebStream::*next)()) { return {shared_from_this(), next}; }

  void greet() {
    ErrorCode ignored;
    std::ignore = stream_.next_layer().set_option(Tcp::no_delay(true), ignored);
    std::ignore = stream_.next_layer().non_blocking(true, ignored);
    stream_.async_handshake(url_.authority(), url_.prefix.empty() ? "/" : url_.prefix,
                            then(&WebStream::read));
  }
  void read() { stream_.async_read(buffer_, then(&WebStream::keep)); }
  void keep() {
    const auto* bytes = static_cast<const std::uint8_t*>(buffer_.data().data());
    arrived.emplace_back(bytes, bytes + buffer_.size());
    buffer_.clear();
    read();
  }

  Url url_;
  Resolver resolver_;
  bool is_resolved_ = false;
  boost::beast::websocket::stream<Tcp::socket, false> stream_;
  boost::beast::flat_buffer buffer_;
};

class WebSocket : public Socket {
 public:
  WebSocket(asio::io_context& context, link::Time& last_poll, Url url)
      : context_(context),
        last_poll_(last_poll),
        stream_(std::make_shared<WebStream>(context, std::move(url))) {}
  ~WebSocket() override { stream_->close(); }
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;

  void send(const link::Address& to, link::Bytes datagram, link::Time /*now*/) override {
    server_ = to;
    stream_->send(datagram);
  }

  std::optional<Arrival> receive(link::Time now) override {
    stream_->connect_once_resolved();
    // One poll serves all the sockets.
    if (std::exchange(last_poll_, now) != now) {
      context_.restart();
      context_.poll();
    }
    if (stream_->arrived.empty()) return std::nullopt;
    latest_ = std::move(stream_->arrived.front());
    stream_->arrived.pop_front();
    return Arrival{server_, latest_};
  }

 private:
  asio::io_context& context_;
  link::Time& last_poll_;
  std::shared_ptr<WebStream> stream_;
  link::Address server_;
  std::vector<std::uint8_t> latest_;
};

}  // namespace

struct WebSocketNetwork::State {
  asio::io_context context{1};
  link::Time last_poll;
};

WebSocketNetwork::WebSocketNetwork(const std::string& url)
    : url_(url), state_(std::make_unique<State>()) {}
WebSocketNetwork::~WebSocketNetwork() = default;

Network::Opened WebSocketNetwork::open(std::span<const link::Address> /*servers*/) {
  constexpr std::string_view scheme = "ws://";
  if (url_.empty())
    return Failure{Ending::join_refused, "the server has no web port; start it with --web-port"};
  std::optional<Url> url =
      url_.starts_with(scheme) ? Url::parse(url_.substr(scheme.size())) : std::nullopt;
  if (!url)
    return Failure{Ending::join_refused,
                   "the server's --public-web-url is not plain ws://, and bots have no TLS"};
  return std::make_unique<WebSocket>(state_->context, state_->last_poll, std::move(*url));
}

}  // namespace volley::client
