// An asynchronous HTTP/1.1 server with limits on size, time and connections.
#pragma once

#include <chrono>
#include <memory>

#include "protocol/link/address.hpp"
#include "server/http/message.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio names it.
}

namespace volley::http {

class Listener {
 public:
  /// Port 0 takes a free one. Throws std::system_error.
  Listener(boost::asio::io_context& context, const link::Address& address);

  [[nodiscard]] link::Address address() const;
  /// How many connections have had to make room for newer ones.
  [[nodiscard]] std::uint64_t evictions() const;

  /// Gives the largest body that a request with that path may have.
  using BodyLimit = std::function<std::size_t(std::string_view path)>;
  /// Without this call, the limit is `usual_max_body_bytes` for all.
  void set_body_limit(BodyLimit limit);

  /// Serves requests until the context stops. Only one thread may run the context. A request that
  /// the handler has not answered within the timeout gets a 503.
  void start(Handler handler, std::chrono::milliseconds handler_timeout = std::chrono::seconds(10));

  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace volley::http
