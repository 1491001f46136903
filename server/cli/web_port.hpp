// All that --web-port adds to a server: a listener, its routes, and a transport for each worker.
#pragma once

#include "server/cli/options.hpp"
#include "server/http/listener.hpp"
#include "server/http/routes.hpp"
#include "server/http/web_routes.hpp"

namespace volley::cli {

class WebPort {
 public:
  /// The context and the options must outlive this object, and this object the workers.
  WebPort(boost::asio::io_context& context, std::unique_ptr<http::Listener> listener,
          const Options& options, int tick_rate);

  [[nodiscard]] host::Transport* transport(host::WorkerIndex worker) const {
    return transports_[worker].get();
  }
  /// Where browsers connect, if that is the address at which clients reach the machine. A
  /// `public_port` of 0 is the listener's own.
  [[nodiscard]] std::string websocket_url(link::Address machine, std::uint16_t public_port) const;

  /// Starts to serve. The context must not run once the pool or the control has gone.
  void start(const host::WorkerPool& worker_pool, http::Control& control, bool is_join_open);
  /// Call it once a second.
  void sweep();
  [[nodiscard]] host::WebReport report();

 private:
  boost::asio::io_context& context_;
  const Options& options_;
  std::unique_ptr<http::Listener> listener_;
  http::WebGateway::Transports transports_;
  std::unique_ptr<http::WebGateway> gateway_;
  std::unique_ptr<http::WebRoutes> routes_;
};

}  // namespace volley::cli
