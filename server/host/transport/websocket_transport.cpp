#include "server/host/transport/websocket_transport.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace volley::host {

WebSocketTransport::WebSocketTransport(std::size_t max_connections, int patience)
    : max_connections_(max_connections),
      patience_(patience),
      context_(std::make_unique<boost::asio::io_context>(1)) {
  // A context takes its descriptors with its first socket, and there may be none left by then.
  const boost::asio::ip::tcp::socket first(*context_);
}

// An operation that waits keeps its socket alive, so each must run to its end.
WebSocketTransport::~WebSocketTransport() {
  for (const auto& [address, connection] : connections_) connection.socket->close(std::nullopt);
  context_->restart();
  boost::system::error_code ignored;
  context_->poll(ignored);
}

void WebSocketTransport::adopt(std::shared_ptr<WebSocket> socket) {
  const std::scoped_lock lock(adopted_mutex_);
  // Only for a worker that has stalled does this fill. The client tries again.
  if (adopted_.size() < max_connections_) adopted_.push_back(std::move(socket));
  has_adopted_ = true;
}

std::shared_ptr<WebSocket> WebSocketTransport::take_adopted() {
  if (!has_adopted_) return nullptr;
  const std::unique_lock lock(adopted_mutex_, std::try_to_lock);
  if (!lock) return nullptr;
  std::shared_ptr<WebSocket> socket = std::move(adopted_.back());
  adopted_.pop_back();
  has_adopted_ = !adopted_.empty();
  return socket;
}

void WebSocketTransport::start(std::shared_ptr<WebSocket> socket) {
  link::Address address{.transport = link::Transport::websocket};
  link::Writer(address.ip).number(++connections_made_);
  WebSocket& started = *socket;
  connections_.emplace(address, Connection{std::move(socket)});
  started.resume(*context_, [this, address](link::Bytes datagram) {
    link::DatagramBuffer& buffer = buffers_[arrived_];
    std::ranges::copy(datagram, buffer.begin());
    arrivals_[arrived_++] = {{address}, link::Bytes(buffer).first(datagram.size())};
    return true;
  });
  if (connections_.size() > max_connections_) started.close(WebRefusal::too_many_connections);
}

// Each step gives one datagram at most. Those that give none count too, so that time is bounded.
Transport::Arrivals WebSocketTransport::receive(WallTime /*until*/) {
  arrived_ = 0;
  context_->restart();
  for (std::size_t step = 0; step < batch_size; ++step) {
    if (std::shared_ptr<WebSocket> socket = take_adopted()) {
      start(std::move(socket));
    } else if (context_->poll_one() == 0) {
      return {std::span(arrivals_).first(arrived_), true};
    }
  }
  return {std::span(arrivals_).first(arrived_), false, true};
}

void WebSocketTransport::send(const link::Address& to, link::Bytes datagram) {
  const auto found = connections_.find(to);
  if (found == connections_.end()) return;
  Connection& connection = found->second;
  connection.quiet_flushes = 0;
  connection.was_answered = true;
  if (!connection.socket->send(datagram)) ++report_.stale_datagrams;
}

void WebSocketTransport::flush() {
  erase_if(connections_, [this](auto& entry) {
    auto& [socket, quiet_flushes, was_answered] = entry.second;
    socket->flush();
    if (!was_answered) socket->close(WebRefusal::bad_token);
    if (++quiet_flushes > patience_) socket->close(std::nullopt);
    if (const auto refusal = socket->refusal()) report_.count(*refusal);
    return socket->is_closed();
  });
}

void WebSocketTransport::add_to(Report& report) const {
  report.web = report_;
  report.web.connections = connections_.size();
}

}  // namespace volley::host
