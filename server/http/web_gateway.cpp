#include "server/http/web_gateway.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace volley::http {

// At the limit the oldest gives way, since a player shows a token at once.
void WebGateway::accept(int descriptor, const host::WebSocket::Headers& request) {
  sweep();
  if (waiting_.size() >= max_waiting)
    waiting_.front().socket->close(host::WebRefusal::too_many_connections);
  std::list<Waiting> added{{link::Time::clock::now()}};
  added.front().socket = host::WebSocket::accept(
      context_, descriptor, request, [this, place = added.begin()](link::Bytes datagram) {
        on_first_datagram(place, datagram);
        return false;
      });
  waiting_.splice(waiting_.end(), added);
}

void WebGateway::on_first_datagram(Place place, link::Bytes datagram) {
  const std::optional<host::WorkerIndex> worker = worker_pool_.worker_for(datagram);
  if (!worker) {
    place->socket->close(host::WebRefusal::bad_token);
    return;
  }
  // Posted, so that this thread has finished with the socket before the worker's starts on it.
  boost::asio::post(context_, [socket = place->socket, &to = *transports_[*worker]]() mutable {
    socket->detach();
    to.adopt(std::move(socket));
  });
  waiting_.erase(place);
}

void WebGateway::sweep() {
  const link::Time now = link::Time::clock::now();
  waiting_.remove_if([&](const Waiting& one) {
    if (now - one.since > token_timeout) one.socket->close(host::WebRefusal::token_timeout);
    if (const auto refusal = one.socket->refusal()) count(*refusal);
    return one.socket->is_closed();
  });
}

host::WebReport WebGateway::report() {
  sweep();
  report_.connections = waiting_.size();
  return report_;
}

}  // namespace volley::http
