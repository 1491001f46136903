#include "protocol/link/client.hpp"

namespace volley::link {

Client::Client(ConnectToken token, DatagramSink& sink, Time now)
    : token_(std::move(token)), sink_(sink), started_(now), last_heard_(now) {}

void Client::update(Time now) {
  if (ended()) return;
  const bool silent = timed_out(last_heard_, now, token_.terms.timeout_seconds);
  const auto waited = std::chrono::duration_cast<std::chrono::seconds>(now - started_).count();
  if (state_ == State::connected) {
    if (silent) enter(State::timed_out, now);
  } else if (static_cast<std::uint64_t>(waited) >= token_.sealed.expires - token_.created) {
    enter(State::token_expired, now);
  } else if (silent) {
    try_next_server(State::unanswered, now);
  }
  if (!last_sent_ || now - *last_sent_ >= repeat_interval) repeat(now);
}

std::optional<Bytes> Client::receive(const Address& from, Bytes datagram, Time now,
                                     PayloadBuffer& buffer) {
  const auto packet = parse_packet(datagram);
  if (!packet || ended() || from != server()) return std::nullopt;
  const bool in_session = packet->type >= PacketType::keep_alive;
  if (in_session && !received_.is_new(packet->sequence)) return std::nullopt;
  const auto body = open_packet(*packet, token_.terms.server_to_client, buffer);
  if (!body) return std::nullopt;
  if (in_session) received_.insert(packet->sequence);

  if (state_ == State::connected) {
    if (in_session) last_heard_ = now;
    if (packet->type == PacketType::disconnect) enter(State::disconnected, now);
    if (packet->type == PacketType::payload) return body;
  } else if (packet->type == PacketType::denied) {
    try_next_server(State::denied, now);
  } else if (state_ == State::requesting && packet->type == PacketType::challenge) {
    std::ranges::copy(*body, challenge_.begin());
    enter(State::responding, now);
  } else if (state_ == State::responding && packet->type == PacketType::keep_alive) {
    enter(State::connected, now);
  }
  return std::nullopt;
}

void Client::send(Bytes payload, Time now) {
  if (state_ == State::connected) send_packet(PacketType::payload, payload, now);
}

void Client::disconnect(Time now) {
  if (ended()) return;
  // The server may already count a client that is still responding as connected.
  for (int sent = 0; state_ != State::requesting && sent < disconnect_repeats; ++sent) {
    send_packet(PacketType::disconnect, {}, now);
  }
  enter(State::disconnected, now);
}

void Client::enter(State state, Time now) {
  state_ = state;
  last_heard_ = now;
  last_sent_.reset();
}

void Client::try_next_server(State failure, Time now) {
  if (server_index_ + 1 == token_.terms.servers.size()) {
    enter(failure, now);
    return;
  }
  ++server_index_;
  received_ = {};
  enter(State::requesting, now);
}

void Client::repeat(Time now) {
  if (state_ == State::requesting) {
    sink_.send(server(), write_request(token_.sealed));
    last_sent_ = now;
  } else if (state_ == State::responding) {
    send_packet(PacketType::response, challenge_, now);
  } else if (state_ == State::connected) {
    send_packet(PacketType::keep_alive, ByteArray<keep_alive_size>{}, now);
  }
}

void Client::send_packet(PacketType type, Bytes body, Time now) {
  DatagramBuffer buffer;
  sink_.send(server(),
             seal_packet(type, next_sequence_++, body, token_.terms.client_to_server, buffer));
  last_sent_ = now;
}

}  // namespace volley::link
