#include "server/http/listener.hpp"

#include <optional>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/chrono.h>

#include "protocol/platform/endpoint.hpp"

namespace volley::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::uint32_t max_header_bytes = 8 << 10;
constexpr std::size_t max_connections = 512;
constexpr std::size_t max_unsent_bytes = 64 << 20;
constexpr auto io_timeout = std::chrono::seconds(10);
constexpr auto linger_timeout = std::chrono::seconds(1);
constexpr auto accept_retry_delay = std::chrono::milliseconds(100);

// Returns nullopt for a connection that simply ended.
std::optional<Response> response_to(ErrorCode failure, std::size_t max_body_bytes) {
  using Error = beast::http::error;
  if (failure == Error::header_limit) {
    return error(Status::headers_too_large, "headers_too_large", "the headers are over 8 KiB");
  }
  if (failure == Error::body_limit) {
    return error(Status::body_too_large, "body_too_large",
                 fmt::format("the body is over {} KiB", max_body_bytes >> 10));
  }
  if (failure == Error::end_of_stream ||
      failure.category() != make_error_code(Error::bad_method).category()) {
    return std::nullopt;
  }
  return error(Status::bad_request, "bad_request", "not valid HTTP: " + failure.message());
}

}  // namespace

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Handler handler, Listener::BodyLimit body_limit,
             std::chrono::milliseconds handler_timeout)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        handler_(std::move(handler)),
        body_limit_(std::move(body_limit)),
        handler_timeout_(handler_timeout) {}

  void read() {
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(UINT64_MAX);  // Until the path is known.
    enter(Phase::reading, io_timeout);
    beast::http::async_read_header(socket_, buffer_, *parser_, then(&Connection::on_header));
  }

  /// Closes the connection at once, after a 503 if the socket takes that without blocking.
  void evict() {
    ErrorCode ignored;
    if (phase_ <= Phase::handling && !socket_.non_blocking(true, ignored)) {
      prepare(error(Status::unavailable, "too_many_connections",
                    "over 512 connections are open, and this was the longest idle"),
              false);
      beast::http::write(socket_, response_, ignored);
    }
    close();
  }

  void close() {
    phase_ = Phase::closed;
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
  }

  [[nodiscard]] bool is_closed() const { return phase_ == Phase::closed; }
  [[nodiscard]] std::size_t unsent_bytes() const { return response_.body().size(); }
  /// The connection with the lowest value is evicted first.
  [[nodiscard]] auto eviction_order() const { return std::pair(phase_ == Phase::handling, since_); }

 private:
  using Parser = beast::http::request_parser<beast::http::string_body>;
  using Completion = std::function<void(ErrorCode, std::size_t)>;
  using Clock = std::chrono::steady_clock;

  enum class Phase : std::uint8_t { reading, handling, timed_out, writing, closed };

  Completion then(void (Connection::*next)(ErrorCode)) {
    return [self = shared_from_this(), next](ErrorCode failure, std::size_t /*bytes*/) {
      if (!self->is_closed()) (*self.*next)(failure);
    };
  }

  void enter(Phase phase, Clock::duration limit) {
    phase_ = phase;
    since_ = Clock::now();
    timer_.expires_at(since_ + limit);
    timer_.async_wait([weak = weak_from_this()](ErrorCode /*cancelled*/) {
      const auto self = weak.lock();
      if (self && self->timer_.expiry() <= Clock::now()) self->on_timeout();
    });
  }

  void on_timeout() {
    const bool is_between_requests = has_served_ && !parser_->got_some() && buffer_.size() == 0;
    if (phase_ == Phase::handling) {
      write(error(Status::unavailable, "busy", "the server is not keeping up; try again"), false);
    } else if (phase_ == Phase::reading && !is_between_requests) {
      enter(Phase::timed_out, linger_timeout);
      ErrorCode ignored;
      std::ignore = socket_.cancel(ignored);
    } else {
      close();
    }
  }

  void on_header(ErrorCode failure) {
    if (failure || phase_ != Phase::reading) {
      on_read(failure);
      return;
    }
    const auto& message = parser_->get();
    const bool is_head = message.method() == beast::http::verb::head;
    request_ = {.method = is_head ? "GET" : std::string(message.method_string())};
    for (const auto& field : message)
      request_.headers.emplace(boost::to_lower_copy(std::string(field.name_string())),
                               field.value());
    read_target(message.target(), request_);
    max_body_bytes_ = body_limit_(request_.path);
    parser_->body_limit(max_body_bytes_);

    static constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    // Even with no body, or too large a one, since Java's client hangs on any other first answer.
    if (message.version() >= 11 && boost::iequals(request_.header("expect"), "100-continue")) {
      asio::async_write(socket_, asio::buffer(go_on), then(&Connection::read_body));
    } else {
      read_body({});
    }
  }

  void read_body(ErrorCode failure) {
    if (parser_->content_length().value_or(0) > max_body_bytes_)
      failure = beast::http::error::body_limit;
    if (failure || phase_ != Phase::reading || parser_->is_done()) {
      on_read(failure);
    } else {
      beast::http::async_read(socket_, buffer_, *parser_, then(&Connection::on_read));
    }
  }

  void on_read(ErrorCode failure) {
    if (phase_ == Phase::timed_out) {
      write(error(Status::timeout, "timeout", "the request took over 10 seconds"), false);
    } else if (!failure) {
      handle();
    } else if (auto response = response_to(failure, max_body_bytes_)) {
      write(std::move(*response), false);
    }
  }

  void handle() {
    auto& message = parser_->get();
    Request request = std::exchange(request_, {});
    request.body = std::move(message.body());
    enter(Phase::handling, handler_timeout_);
    handler_(request, [self = shared_from_this(), keep = message.keep_alive()](Response response) {
      if (self->phase_ != Phase::handling) return;
      if (response.take_over) {
        self->hand_over(response.take_over);
      } else {
        self->write(std::move(response), keep);
      }
    });
  }

  void hand_over(const std::function<void(int)>& new_owner) {
    phase_ = Phase::closed;
    ErrorCode failure;
    const int descriptor = socket_.release(failure);
    if (!failure) new_owner(descriptor);
  }

  void prepare(Response response, bool keep_alive) {
    response_ = {};
    response_.result(static_cast<unsigned>(response.status));
    response_.set(beast::http::field::date,
                  fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))));
    response_.set(beast::http::field::content_type, response.content_type);
    response_.set(beast::http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.keep_alive(keep_alive);
    response_.content_length(response.body.size());
    if (parser_->get().method() != beast::http::verb::head) {
      response_.body() = std::move(response.body);
    }
  }

  void write(Response response, bool keep_alive) {
    prepare(std::move(response), keep_alive);
    enter(Phase::writing, io_timeout);
    beast::http::async_write(socket_, response_, then(&Connection::on_written));
  }

  void on_written(ErrorCode failure) {
    const bool keep_alive = std::exchange(response_, {}).keep_alive();
    has_served_ = true;
    if (failure) return;
    if (keep_alive) {
      read();
    } else if (!socket_.shutdown(Tcp::socket::shutdown_send, failure)) {
      enter(Phase::writing, linger_timeout);
      drain({});
    }
  }

  // Closing with input unread would reset the connection, and the client could lose the response.
  void drain(ErrorCode failure) {
    if (failure) return;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(max_header_bytes), then(&Connection::drain));
  }

  Tcp::socket socket_;
  asio::steady_timer timer_;
  Handler handler_;
  Listener::BodyLimit body_limit_;
  std::chrono::milliseconds handler_timeout_;
  Phase phase_ = Phase::reading;
  Clock::time_point since_;
  bool has_served_ = false;
  beast::flat_buffer buffer_{2 * (max_header_bytes + usual_max_body_bytes)};
  std::size_t max_body_bytes_ = 0;
  Request request_;  // The one that is being read.
  std::unique_ptr<Parser> parser_;
  beast::http::response<beast::http::string_body> response_;
};

struct Listener::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : acceptor(context), retry_timer(context) {}

  void accept() {
    acceptor.async_accept([self = shared_from_this()](ErrorCode failure, Tcp::socket socket) {
      if (!failure) {
        self->accept();  // First, since serving may run out of memory.
        self->serve(std::move(socket));
        return;
      }
      // Most likely out of descriptors, and trying again at once would spin.
      self->retry_timer.expires_after(accept_retry_delay);
      self->retry_timer.async_wait([self](ErrorCode /*failure*/) { self->accept(); });
    });
  }

  void serve(Tcp::socket socket) {
    const auto connection = std::make_shared<Connection>(
        std::move(socket),
        [self = shared_from_this()](const Request& request, Respond respond) {
          self->shed_unread_responses();
          self->handler(request, std::move(respond));
        },
        body_limit, handler_timeout);
    // At the limit the longest idle is evicted, so idle connections cannot shut out a health check.
    if (const auto open = open_connections(); open.size() >= max_connections) {
      (*std::ranges::min_element(open, {}, &Connection::eviction_order))->evict();
      ++evictions;
    }
    connections.push_back(connection);
    connection->read();
  }

  // Otherwise clients that ask for large responses and never read them could use up the memory.
  void shed_unread_responses() {
    std::size_t unsent = 0;
    auto newest_first = open_connections();
    std::ranges::reverse(newest_first);
    for (const auto& connection : newest_first) {
      if (unsent > max_unsent_bytes && connection->unsent_bytes() > 0) connection->close();
      unsent += connection->unsent_bytes();
    }
  }

  std::vector<std::shared_ptr<Connection>> open_connections() {
    std::vector<std::shared_ptr<Connection>> open;
    for (const auto& weak : connections) {
      if (auto connection = weak.lock(); connection && !connection->is_closed()) {
        open.push_back(std::move(connection));
      }
    }
    connections.assign(open.begin(), open.end());
    return open;
  }

  Tcp::acceptor acceptor;
  asio::steady_timer retry_timer;
  Handler handler;
  BodyLimit body_limit = [](std::string_view /*path*/) { return usual_max_body_bytes; };
  std::chrono::milliseconds handler_timeout{};
  std::uint64_t evictions = 0;
  std::vector<std::weak_ptr<Connection>> connections;  // The oldest first.
};

Listener::Listener(asio::io_context& context, const link::Address& address)
    : state_(std::make_shared<State>(context)) {
  const Tcp::endpoint endpoint(platform::to_endpoint(address).address(), address.port);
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
  return platform::to_address({endpoint.address(), endpoint.port()});
}

std::uint64_t Listener::evictions() const { return state_->evictions; }

void Listener::set_body_limit(BodyLimit limit) { state_->body_limit = std::move(limit); }

void Listener::start(Handler handler, std::chrono::milliseconds handler_timeout) {
  state_->handler_timeout = handler_timeout;
  state_->handler = std::move(handler);
  state_->accept();
}

}  // namespace volley::http
