#include "server/host/transport/websocket.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <netinet/tcp.h>
#include <unistd.h>

#include "protocol/link/packet.hpp"
#include "server/host/transport/metered_socket.hpp"

namespace volley::host {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using ErrorCode = boost::system::error_code;

// The kernel refuses more while it holds this much that it cannot send. Without a bound it would
// keep many seconds of snapshots.
constexpr int max_bytes_held_by_kernel = 4096;

// The family only matters for a socket's addresses, which are never asked for.
MeteredSocket::Socket socket_in(asio::io_context& context, int descriptor) {
  MeteredSocket::Socket socket(context);
  ErrorCode failure;
  if (socket.assign(asio::ip::tcp::v6(), descriptor, failure)) ::close(descriptor);
  std::ignore = socket.non_blocking(true, failure);
  std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), failure);
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_bytes_held_by_kernel,
             sizeof max_bytes_held_by_kernel);
  return socket;
}

std::optional<WebRefusal> refusal_for(ErrorCode failure) {
  if (failure == websocket::error::message_too_big) return WebRefusal::frame_too_large;
  if (failure == websocket::condition::handshake_failed) return WebRefusal::bad_handshake;
  if (failure == websocket::condition::protocol_violation) return WebRefusal::bad_frame;
  return std::nullopt;
}

std::string close_frame(std::optional<WebRefusal> refusal) {
  const std::string_view reason =
      refusal ? web_refusal_names[static_cast<std::size_t>(*refusal)] : "";
  const int code = refusal ? websocket::close_code::policy_error : websocket::close_code::normal;
  return std::string{'\x88', static_cast<char>(2 + reason.size()), static_cast<char>(code >> 8),
                     static_cast<char>(code)}
      .append(reason);
}

class BeastWebSocket final : public WebSocket, public std::enable_shared_from_this<BeastWebSocket> {
 public:
  BeastWebSocket(MeteredSocket::Socket socket, Reader reader)
      : stream_(std::move(socket)), reader_(std::move(reader)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(link::max_datagram_size);
    stream_.control_callback([this](auto /*kind*/, auto /*payload*/) { tcp().meter(); });
  }
  ~BeastWebSocket() override {
    if (detached_ >= 0) ::close(detached_);
  }
  BeastWebSocket(const BeastWebSocket&) = delete;
  BeastWebSocket& operator=(const BeastWebSocket&) = delete;

  void answer(const Headers& headers) {
    beast::http::request<beast::http::empty_body> request(beast::http::verb::get, "/", 11);
    for (const auto& [name, value] : headers) request.set(name, value);
    stream_.async_accept(request, [self = shared_from_this()](ErrorCode failure) {
      if (self->goes_on_after(failure)) self->read();
    });
  }

  void detach() override {
    ErrorCode closed_already;
    detached_ = tcp().socket.release(closed_already);
  }

  void resume(asio::io_context& context, Reader reader) override {
    tcp().socket = socket_in(context, std::exchange(detached_, -1));
    reader_ = std::move(reader);
    deliver();
  }

  bool send(link::Bytes datagram) override {
    ErrorCode closed;
    if (!is_backed_up_) stream_.write(asio::buffer(datagram.data(), datagram.size()), closed);
    return !is_backed_up_;
  }

  void flush() override {
    tcp().flush();
    is_backed_up_ = tcp().unsent() > 0;
  }

  void close(std::optional<WebRefusal> refusal) override {
    if (std::exchange(is_closed_, true)) return;
    refusal_ = refusal;
    // Beast's own closing waits for a read, and the two can end up waiting for each other.
    if (stream_.is_open()) tcp().write_some(asio::buffer(close_frame(refusal)));
    tcp().flush();
    tcp().close();
  }

  [[nodiscard]] bool is_closed() const override { return is_closed_; }
  [[nodiscard]] std::optional<WebRefusal> refusal() const override { return refusal_; }

 private:
  MeteredSocket& tcp() { return stream_.next_layer(); }

  bool goes_on_after(ErrorCode failure) {
    if (tcp().is_too_fast()) close(WebRefusal::too_fast);
    if (failure) close(refusal_for(failure));
    return !is_closed_;
  }

  // NOLINTBEGIN(misc-no-recursion): each call only starts the next operation.
  void read() {
    message_.clear();
    stream_.async_read(message_, [self = shared_from_this()](ErrorCode failure, std::size_t) {
      self->tcp().meter();
      if (self->stream_.got_text() && !failure) self->close(WebRefusal::text_frame);
      if (self->goes_on_after(failure)) self->deliver();
    });
  }

  void deliver() {
    const auto* bytes = static_cast<const std::uint8_t*>(message_.data().data());
    if (reader_({bytes, message_.size()})) read();
  }
  // NOLINTEND(misc-no-recursion)

  websocket::stream<MeteredSocket, false> stream_;
  Reader reader_;
  beast::flat_static_buffer<link::max_datagram_size + 1> message_;
  int detached_ = -1;  // The socket, between two contexts.
  bool is_backed_up_ = false;
  bool is_closed_ = false;
  std::optional<WebRefusal> refusal_;
};

}  // namespace

std::shared_ptr<WebSocket> WebSocket::accept(asio::io_context& context, int descriptor,
                                             const Headers& request, Reader reader) {
  auto accepted =
      std::make_shared<BeastWebSocket>(socket_in(context, descriptor), std::move(reader));
  accepted->answer(request);
  return accepted;
}

}  // namespace volley::host
