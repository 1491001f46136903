#include "server/http/listener.hpp"

#include <list>
#include <optional>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "protocol/shell/endpoint.hpp"

namespace volley::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::uint32_t max_header_bytes = 8 << 10;
constexpr std::uint64_t max_body_bytes = 4 << 10;
constexpr std::size_t max_connections = 512;
constexpr auto io_timeout = std::chrono::seconds(10);
constexpr auto linger_timeout = std::chrono::seconds(1);
constexpr auto accept_retry_delay = std::chrono::milliseconds(100);

// Nothing for a connection that simply ended.
std::optional<Response> response_to(ErrorCode failure) {
  using Error = beast::http::error;
  if (failure == Error::header_limit) {
    return error(Status::headers_too_large, "headers_too_large", "the headers are over 8 KiB");
  }
  if (failure == Error::body_limit) {
    return error(Status::body_too_large, "body_too_large", "the body is over 4 KiB");
  }
  if (failure == Error::end_of_stream ||
      failure.category() != make_error_code(Error::bad_method).category()) {
    return std::nullopt;
  }
  return error(Status::bad_request, "bad_request", "not valid HTTP: " + failure.message());
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Handler handler)
      : stream_(std::move(socket)), handler_(std::move(handler)) {}

  void read() {
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(max_body_bytes);
    stream_.expires_after(io_timeout);
    beast::http::async_read(stream_, buffer_, *parser_, then(&Connection::on_read));
  }

  void close() { stream_.close(); }

 private:
  using Parser = beast::http::request_parser<beast::http::string_body>;
  using Completion = std::function<void(ErrorCode, std::size_t)>;

  Completion then(void (Connection::*next)(ErrorCode)) {
    return [self = shared_from_this(), next](ErrorCode failure, std::size_t /*bytes*/) {
      (*self.*next)(failure);
    };
  }

  void on_read(ErrorCode failure) {
    if (failure) {
      if (auto response = response_to(failure)) write(std::move(*response), false);
      return;
    }
    auto& message = parser_->get();
    const std::string_view target = message.target();
    const bool is_head = message.method() == beast::http::verb::head;
    const Request request{.method = is_head ? "GET" : std::string(message.method_string()),
                          .path = std::string(target.substr(0, target.find('?'))),
                          .authorization = std::string(message[beast::http::field::authorization]),
                          .body = std::move(message.body())};
    handler_(request, [self = shared_from_this(), executor = stream_.get_executor(),
                       keep_alive = message.keep_alive()](Response response) {
      asio::post(executor, [self, keep_alive, response = std::move(response)]() mutable {
        self->write(std::move(response), keep_alive);
      });
    });
  }

  void write(Response response, bool keep_alive) {
    response_ = {};
    response_.result(static_cast<unsigned>(response.status));
    response_.set(beast::http::field::content_type, response.content_type);
    response_.set(beast::http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.keep_alive(keep_alive);
    response_.content_length(response.body.size());
    if (parser_->get().method() != beast::http::verb::head) {
      response_.body() = std::move(response.body);
    }
    stream_.expires_after(io_timeout);
    beast::http::async_write(stream_, response_, then(&Connection::on_written));
  }

  void on_written(ErrorCode failure) {
    const bool keep_alive = std::exchange(response_, {}).keep_alive();
    if (failure) return;
    if (keep_alive) {
      read();
    } else if (!stream_.socket().shutdown(Tcp::socket::shutdown_send, failure)) {
      stream_.expires_after(linger_timeout);
      drain({});
    }
  }

  // Closing with input unread would reset the connection, and the client could lose the response.
  void drain(ErrorCode failure) {
    if (failure) return;
    buffer_.clear();
    stream_.async_read_some(buffer_.prepare(max_header_bytes), then(&Connection::drain));
  }

  beast::tcp_stream stream_;
  Handler handler_;
  beast::flat_buffer buffer_{2 * (max_header_bytes + max_body_bytes)};
  std::unique_ptr<Parser> parser_;
  beast::http::response<beast::http::string_body> response_;
};

}  // namespace

struct Listener::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : acceptor(context), retry_timer(context) {}

  void accept() {
    acceptor.async_accept([self = shared_from_this()](ErrorCode failure, Tcp::socket socket) {
      if (!failure) {
        self->serve(std::move(socket));
        self->accept();
        return;
      }
      // Most likely out of descriptors, and trying again at once would spin.
      self->retry_timer.expires_after(accept_retry_delay);
      self->retry_timer.async_wait([self](ErrorCode /*failure*/) { self->accept(); });
    });
  }

  // At the limit the oldest connection goes, so that idle ones cannot shut out a health check.
  void serve(Tcp::socket socket) {
    connections.remove_if([](const auto& connection) { return connection.expired(); });
    if (connections.size() == max_connections) {
      if (const auto oldest = connections.front().lock()) oldest->close();
      connections.pop_front();
    }
    const auto connection = std::make_shared<Connection>(std::move(socket), handler);
    connections.push_back(connection);
    connection->read();
  }

  Tcp::acceptor acceptor;
  asio::steady_timer retry_timer;
  Handler handler;
  std::list<std::weak_ptr<Connection>> connections;
};

Listener::Listener(asio::io_context& context, const link::Address& address)
    : state_(std::make_shared<State>(context)) {
  const Tcp::endpoint endpoint(shell::to_endpoint(address).address(), address.port);
  Tcp::acceptor& acceptor = state_->acceptor;
  try {
    acceptor.open(endpoint.protocol());
    acceptor.set_option(Tcp::acceptor::reuse_address(true));
    if (address.is_v6) acceptor.set_option(asio::ip::v6_only(false));
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const boost::system::system_error& failure) {
    throw std::system_error(failure.code().value(), std::generic_category());
  }
}

link::Address Listener::address() const {
  const Tcp::endpoint endpoint = state_->acceptor.local_endpoint();
  return shell::to_address({endpoint.address(), endpoint.port()});
}

void Listener::start(Handler handler) {
  state_->handler = std::move(handler);
  state_->accept();
}

}  // namespace volley::http
