// Holds each new WebSocket until it has shown a genuine token, and then gives it to the token's
// worker. So no worker spends time on a stranger. Only the main thread uses it.
#pragma once

#include <list>

#include "server/host/threads/worker_pool.hpp"
#include "server/host/transport/websocket_transport.hpp"

namespace volley::http {

class WebGateway {
 public:
  using Transports = std::vector<std::unique_ptr<host::WebSocketTransport>>;

  static constexpr std::size_t max_waiting = 512;
  static constexpr link::Duration token_timeout = std::chrono::seconds(5);

  /// There is a transport for each worker. All three must outlive the gateway, and the context
  /// must outlive the transports.
  WebGateway(boost::asio::io_context& context, const host::WorkerPool& worker_pool,
             const Transports& transports)
      : context_(context), worker_pool_(worker_pool), transports_(transports) {}

  /// See `WebSocket::accept`.
  void accept(int descriptor, const host::WebSocket::Headers& request);
  /// Closes those that have waited too long. Call it once a second.
  void sweep();
  void count(host::WebRefusal refusal) { report_.count(refusal); }

  [[nodiscard]] host::WebReport report();

 private:
  struct Waiting {
    link::Time since;
    std::shared_ptr<host::WebSocket> socket;
  };
  using Place = std::list<Waiting>::iterator;

  void on_first_datagram(Place place, link::Bytes datagram);

  boost::asio::io_context& context_;
  const host::WorkerPool& worker_pool_;
  const Transports& transports_;
  std::list<Waiting> waiting_;  // The oldest first.
  host::WebReport report_;
};

}  // namespace volley::http
