// The WebSockets of one worker. While it has none, no call costs a system call.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "protocol/link/packet.hpp"
#include "server/host/transport/transport.hpp"
#include "server/host/transport/websocket.hpp"

namespace volley::host {

class WebSocketTransport : public Transport {
 public:
  /// The link answers a good token at once, and keeps sending to each client that it has. So a
  /// connection is closed at its first flush if it has had no answer, or after `patience` quiet
  /// ones.
  WebSocketTransport(std::size_t max_connections, int patience);
  ~WebSocketTransport() override;
  WebSocketTransport(const WebSocketTransport&) = delete;
  WebSocketTransport& operator=(const WebSocketTransport&) = delete;

  /// Takes a detached one. Any thread may call it.
  void adopt(std::shared_ptr<WebSocket> socket);

  [[nodiscard]] Arrivals receive(WallTime until) override;
  void send(const link::Address& to, link::Bytes datagram) override;
  void flush() override;
  void add_to(Report& report) const override;

 private:
  struct Connection {
    std::shared_ptr<WebSocket> socket;
    int quiet_flushes = 0;
    bool was_answered = false;
  };

  [[nodiscard]] std::shared_ptr<WebSocket> take_adopted();
  void start(std::shared_ptr<WebSocket> socket);

  std::size_t max_connections_;
  int patience_;
  /// Only ever polled: a thread that waited on it would be woken by every datagram.
  std::unique_ptr<boost::asio::io_context> context_;
  boost::unordered_flat_map<link::Address, Connection, link::AddressHash> connections_;
  std::uint64_t connections_made_ = 0;
  WebReport report_;

  std::array<Arrival, batch_size> arrivals_;
  std::array<link::DatagramBuffer, batch_size> buffers_{};
  std::size_t arrived_ = 0;

  std::mutex adopted_mutex_;
  std::vector<std::shared_ptr<WebSocket>> adopted_;
  std::atomic<bool> has_adopted_ = false;
};

}  // namespace volley::host
