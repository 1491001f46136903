// The TCP socket under a WebSocket. Reads are rationed, so that no stream of frames can keep a
// thread busy. Writes never wait: they gather in a buffer, which one system call sends.
#pragma once

#include <algorithm>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/role.hpp>

#include "protocol/link/time.hpp"

namespace volley::host {

class MeteredSocket {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using ErrorCode = boost::system::error_code;
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming): Asio's.

  /// A read, a message and a ping each count as one, and so do this many bytes, which could hold
  /// many empty frames. A client needs about 90 a second.
  static constexpr std::size_t bytes_per_step = 128;
  static constexpr int steps_per_second = 400;
  static constexpr link::Duration longest_burst = std::chrono::seconds(2);
  static constexpr std::size_t max_unsent_bytes = 64 << 10;

  explicit MeteredSocket(Socket opened) : socket(std::move(opened)) {}

  /// Counts steps, and closes the socket if they are too many.
  void meter(std::size_t steps = 1) {
    const link::Time now = link::Time::clock::now();
    rested_at_ =
        std::max(rested_at_, now) + link::Duration(std::chrono::seconds(steps)) / steps_per_second;
    is_too_fast_ |= rested_at_ - now > longest_burst || unsent() > max_unsent_bytes;
    if (is_too_fast_) close();
  }
  [[nodiscard]] bool is_too_fast() const { return is_too_fast_; }
  [[nodiscard]] std::size_t unsent() const { return unsent_.size(); }

  void flush() {
    ErrorCode left_to_the_reader;
    if (unsent() > 0) unsent_.consume(socket.write_some(unsent_.data(), left_to_the_reader));
  }
  void close() {
    ErrorCode ignored;
    std::ignore = socket.close(ignored);
  }

  // The rest is what Beast needs of a stream.
  [[nodiscard]] executor_type get_executor() { return socket.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    socket.async_read_some(buffers, [this, next = std::forward<Handler>(handler)](
                                        ErrorCode failure, std::size_t size) mutable {
      meter(1 + size / bytes_per_step);
      next(failure, size);
    });
  }
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& failure);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    const std::size_t size = boost::asio::buffer_size(buffers);
    unsent_.commit(boost::asio::buffer_copy(unsent_.prepare(size), buffers));
    return size;
  }
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& failure) {
    failure = {};
    return write_some(buffers);
  }
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t size = write_some(buffers);
    flush();
    complete(std::forward<Handler>(handler), size);
  }

  // Beast's own would go on reading until the client has closed its end.
  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, MeteredSocket& stream,
                             Handler&& handler) {
    stream.close();
    stream.complete(std::forward<Handler>(handler));
  }
  friend void beast_close_socket(MeteredSocket& stream) { stream.close(); }

  Socket socket;

 private:
  template <class Handler, class... Results>
  void complete(Handler&& handler, Results... results) {
    boost::asio::post(get_executor(), boost::beast::bind_front_handler(
                                          std::forward<Handler>(handler), ErrorCode(), results...));
  }

  boost::beast::flat_buffer unsent_;
  link::Time rested_at_;  // When the steps so far will have been paid for.
  bool is_too_fast_ = false;
};

}  // namespace volley::host
