#include "protocol/link/server.hpp"

namespace volley::link {

Server::Server(const HandshakeConfig& config, std::size_t max_clients, Listener& listener,
               DatagramSink& sink, Now now)
    : handshake_(config, now.unix_seconds),
      max_clients_(max_clients),
      listener_(listener),
      sink_(sink),
      now_(now.steady),
      next_maintenance_(now.steady) {}

void Server::set_time(Now now) {
  now_ = now.steady;
  handshake_.set_time(now.unix_seconds);
}

void Server::receive(const Route& route, Bytes datagram) {
  const bool is_udp = route.remote.transport == Transport::udp;
  (is_udp ? traffic_.received : traffic_.websocket_received).count(datagram.size());
  if (const auto drop = dispatch(route, datagram)) traffic_.drop(*drop);
}

std::optional<Drop> Server::dispatch(const Route& route, Bytes datagram) {
  if (!datagram.empty() && datagram[0] == 0) {
    return on_handshake(route, handshake_.check_request(route.remote, datagram),
                        PacketType::request);
  }
  const auto packet = parse_packet(datagram);
  if (!packet || packet->type == PacketType::challenge || packet->type == PacketType::denied) {
    return Drop::malformed;
  }
  const std::optional<ClientIndex> known = client_at(route.remote);
  if (packet->type == PacketType::response) {
    if (known) return Drop::already_connected;
    return on_handshake(route, handshake_.verify(route.remote, *packet), PacketType::response);
  }
  if (!known) return Drop::unknown_address;
  return on_packet(*known, *packet);
}

std::optional<Drop> Server::on_handshake(const Route& route,
                                         std::variant<PendingClient, Drop> verdict,
                                         PacketType stage) {
  if (const Drop* drop = std::get_if<Drop>(&verdict)) return *drop;
  const auto& pending = std::get<PendingClient>(verdict);
  if (by_address_.contains(route.remote) || client_ids_.contains(pending.token.client_id)) {
    return Drop::already_connected;
  }

  const Key& key = pending.token.terms.server_to_client;
  if (by_address_.size() >= max_clients_) {
    transmit(route, PacketType::denied, next_handshake_sequence_++, {}, key);
    return Drop::server_full;
  }
  if (stage == PacketType::request) {
    transmit(route, PacketType::challenge, next_handshake_sequence_++,
             handshake_.challenge(route.remote, pending), key);
  } else {
    handshake_.mark_used(route.remote, pending);
    open(route, pending);
  }
  return std::nullopt;
}

std::optional<Drop> Server::on_packet(ClientIndex client, const SealedPacket& packet) {
  Connection& connection = connections_[client];
  if (!connection.received.is_new(packet.sequence)) return Drop::replayed_packet;
  PayloadBuffer buffer;
  const auto body = open_packet(packet, connection.receive_key, buffer);
  if (!body) return Drop::forged_packet;

  // Only after authentication: a forged sequence must not move the replay window.
  connection.received.insert(packet.sequence);
  connection.last_heard = now_;
  connection.confirmed = true;
  if (packet.type == PacketType::disconnect) {
    close(client);
    listener_.disconnected(client, false);
  } else if (packet.type == PacketType::payload && !listener_.received(client, *body)) {
    return Drop::bad_payload;
  }
  return std::nullopt;
}

void Server::open(const Route& route, const PendingClient& pending) {
  const PrivateToken& token = pending.token;
  const auto client = static_cast<ClientIndex>(
      std::ranges::find(connections_, false, &Connection::open) - connections_.begin());
  if (client == connections_.size()) connections_.emplace_back();
  connections_[client] = {.open = true,
                          .route = route,
                          .receive_key = token.terms.client_to_server,
                          .send_key = token.terms.server_to_client,
                          .last_heard = now_,
                          .timeout_seconds = token.terms.timeout_seconds,
                          .client_id = token.client_id};
  try {
    by_address_.emplace(route.remote, client);
    client_ids_.insert(token.client_id);
    connections_[client].place = listener_.connected(client, token.user_data, pending.minting());
  } catch (...) {
    close(client);
    throw;
  }
  send_keep_alive(connections_[client]);
}

void Server::close(ClientIndex client) {
  Connection& connection = connections_[client];
  by_address_.erase(connection.route.remote);
  client_ids_.erase(connection.client_id);
  connection = {};
}

void Server::send(ClientIndex client, Bytes payload) {
  Connection& connection = connections_[client];
  // A client discards payloads until a keep-alive has told it that it is connected.
  if (!connection.confirmed) send_keep_alive(connection);
  send_packet(connection, PacketType::payload, payload);
}

void Server::disconnect(ClientIndex client) {
  for (int sent = 0; sent < disconnect_repeats; ++sent) {
    send_packet(connections_[client], PacketType::disconnect, {});
  }
  close(client);
}

void Server::maintain() {
  if (now_ < next_maintenance_) return;
  next_maintenance_ = now_ + repeat_interval;
  for (ClientIndex client = 0; client < connections_.size(); ++client) {
    Connection& connection = connections_[client];
    if (!connection.open) continue;
    if (timed_out(connection.last_heard, now_, connection.timeout_seconds)) {
      listener_.disconnected(client, true);
      close(client);
    } else if (now_ - connection.last_sent >= repeat_interval) {
      send_keep_alive(connection);
    }
  }
}

void Server::send_keep_alive(Connection& connection) {
  ByteArray<keep_alive_size> body{};
  Writer out(body);
  out.number(connection.place.seat);
  out.number(connection.place.seats);
  send_packet(connection, PacketType::keep_alive, body);
}

void Server::send_packet(Connection& connection, PacketType type, Bytes body) {
  assert(connection.open);
  transmit(connection.route, type, connection.next_sequence++, body, connection.send_key);
  connection.last_sent = now_;
}

void Server::transmit(const Route& route, PacketType type, Sequence sequence, Bytes body,
                      const Key& key) {
  DatagramBuffer buffer;
  const Bytes datagram = seal_packet(type, sequence, body, key, buffer);
  const bool is_udp = route.remote.transport == Transport::udp;
  (is_udp ? traffic_.sent : traffic_.websocket_sent).count(datagram.size());
  sink_.send_from(route.local, route.remote, datagram);
}

}  // namespace volley::link
