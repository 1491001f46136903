#include "server/host/threads/worker.hpp"

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::host {
namespace {

using Phase = Peer::Phase;

// Connections beyond the seats, so that a client can be told why it gets none.
constexpr std::size_t spare_connections = 256;
constexpr link::Duration phase_timeout = std::chrono::seconds(10);
// A farewell is not acknowledged, so it is repeated until the client hangs up or this has passed.
constexpr link::Duration farewell_duration = std::chrono::seconds(1);
constexpr int final_farewell_repeats = 3;

// After these farewells the player's seat is kept.
bool may_reconnect(fb::Farewell farewell) {
  return farewell == fb::Farewell::TimedOut || farewell == fb::Farewell::TooSlow;
}

fb::Farewell farewell_for(JoinRefusal refusal) {
  switch (refusal) {
    case JoinRefusal::room_full: return fb::Farewell::RoomFull;
    case JoinRefusal::room_closed: return fb::Farewell::RoomClosed;
    case JoinRefusal::draining: return fb::Farewell::Draining;
    default: return fb::Farewell::ServerFull;
  }
}

void detach_from_room(Peer& peer, std::string_view why) {
  if (peer.room == nullptr) return;
  if (may_reconnect(peer.farewell)) {
    peer.room->keep_seat(peer, why);
  } else {
    peer.room->unseat(peer, why);
  }
}

void take_intents(IntentQueue& queue, const fb::ClientPacket& packet, bool is_newest) {
  const auto intents = wire::items(packet.intents());
  if (intents.empty()) return;
  const Tick last{packet.last_tick()};
  Tick stamp = last - static_cast<std::int32_t>(intents.size());
  if (is_newest) queue.note_arrival(stamp + 1, last);
  for (const fb::Intent& intent : intents) {
    stamp = stamp + 1;
    queue.put(stamp, wire::Codec::unpack(intent));
  }
}

}  // namespace

Worker::Worker(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
               link::DatagramSink& sink, link::Now now)
    : tick_rate_(game->tick_rate),
      snapshot_rate_(game->network.snapshot_rate),
      now_(now.steady),
      link_(config.handshake, config.lobby.max_sessions + spare_connections, *this, sink, now),
      lobby_(game, config.lobby) {}

void Worker::set_time(link::Now now) {
  now_ = now.steady;
  link_.set_time(now);
}

JoinResult Worker::join(link::Ticket ticket) {
  if (const auto refusal = lobby_.expect_player(ticket, now_)) return *refusal;
  const link::TokenBytes token = link::write_token(link_.mint(link::write_ticket(ticket)));
  return Admission{.ticket = std::move(ticket), .token = token};
}

void Worker::tick() {
  snapshot_credit_ += snapshot_rate_;
  const bool sending = snapshot_credit_ >= tick_rate_;
  if (sending) {
    snapshot_credit_ -= tick_rate_;
    for (const auto& peer : peers_) {
      if (peer) update_peer(*peer);
    }
  }
  lobby_.for_each_running_room([&](Room& room) {
    room.tick(now_);
    if (sending) room.send_snapshots(writer_, link_, now_);
  });
  lobby_.maintain(now_);
  link_.maintain();
}

// Moves a peer on to its next phase, and sends it a packet if it gets no snapshots.
void Worker::update_peer(Peer& peer) {
  if (peer.phase < Phase::playing && now_ - peer.phase_began > phase_timeout) {
    peer.close(fb::Farewell::TooSlow);
  }
  if (peer.farewell != fb::Farewell::None && peer.phase != Phase::closing) {
    detach_from_room(peer, fb::EnumNameFarewell(peer.farewell));
    peer.play.reset();
    peer.enter(Phase::closing, now_);
  }
  if (peer.phase == Phase::loading && peer.room != nullptr) {
    peer.channel.settle();
    if (peer.channel.outgoing.all_delivered()) {
      peer.room->start_playing(peer);
      peer.enter(Phase::playing, now_);
    }
  }

  if (peer.phase == Phase::closing && now_ - peer.phase_began > farewell_duration) {
    link_.disconnect(peer.client);
    drop(peer, {});
  } else if (peer.phase != Phase::playing) {
    // One datagram a snapshot would not bring a large map in time.
    const std::size_t most =
        peer.phase == Phase::loading ? replication::PacketWriter::max_datagrams : 1;
    send_without_snapshot(peer);
    for (std::size_t sent = 1; sent < most && peer.channel.outgoing.has_chunk(); ++sent)
      send_without_snapshot(peer);
  }
}

void Worker::shut_down() {
  for (const auto& peer : peers_) {
    if (!peer) continue;
    send_final_farewell(*peer, fb::Farewell::ShuttingDown);
    link_.disconnect(peer->client);
    drop(*peer, "the server is shutting down");
  }
}

void Worker::fill(Report& report) const {
  report.traffic = link_.traffic();
  report.replication = writer_.stats();
  lobby_.add_to(report);
}

link::Place Worker::connected(link::ClientIndex client, const link::UserData& user_data) {
  if (client >= peers_.size()) peers_.resize(client + 1);
  peers_[client] = std::make_unique<Peer>(client, now_);
  Peer& peer = *peers_[client];

  const auto ticket = link::read_ticket(user_data);
  if (!ticket) {
    peer.close(fb::Farewell::BadTicket);
  } else if (const Room* room = lobby_.room_holding(*ticket)) {
    peer.reconnect_ticket = ticket;
    peer.seat = room->seat_of(ticket->player).value_or(0);
  } else {
    seat(peer, *ticket);
  }
  const Room* own = ticket ? lobby_.find(ticket->room) : nullptr;
  return {.seat = peer.seat,
          .seats = own != nullptr ? static_cast<std::uint32_t>(own->max_players()) : 1};
}

void Worker::seat(Peer& peer, const link::Ticket& ticket) {
  if (const auto refusal = lobby_.seat(peer, ticket)) peer.close(farewell_for(*refusal));
}

bool Worker::received(link::ClientIndex client, link::Bytes payload) {
  Peer& peer = *peers_[client];
  const auto* packet = wire::verified<fb::ClientPacket>(payload);
  if (packet == nullptr) return false;
  if (peer.farewell != fb::Farewell::None) return true;
  const auto sequence = wire::receive(peer.channel, *packet, now_);
  if (!sequence) return false;
  while (const auto message = peer.channel.incoming.pop()) on_message(peer, *message);

  if (peer.room != nullptr) peer.room->note_received(peer, payload.size());
  if (peer.play)
    take_intents(peer.play->intents, *packet, *sequence == peer.channel.acks.received().newest());
  return true;
}

void Worker::on_message(Peer& peer, link::Bytes bytes) {
  const auto* message = wire::verified<fb::ClientMessage>(bytes);
  if (message == nullptr) {
    peer.close(fb::Farewell::ProtocolError);
    return;
  }
  if (const fb::WatchPool* watch = message->body_as_WatchPool()) peer.watches_pool = watch->on();
  const fb::Hello* hello = message->body_as_Hello();
  if (hello == nullptr && peer.room != nullptr) peer.room->on_message(peer, *message);
  if (hello == nullptr || peer.phase != Phase::awaiting_hello ||
      peer.farewell != fb::Farewell::None)
    return;
  if (hello->version() == wire::version) {
    on_hello(peer, {hello->caller(), hello->attempt()});
  } else {
    peer.close(fb::Farewell::WrongVersion);
  }
}

void Worker::on_hello(Peer& peer, Peer::Caller caller) {
  if (const auto reconnect_ticket = std::exchange(peer.reconnect_ticket, std::nullopt)) {
    // The session may have ended since the handshake.
    if (Room* room = lobby_.room_holding(*reconnect_ticket)) {
      room->on_hello(peer, room->seat_of(reconnect_ticket->player).value_or(0), caller);
    } else {
      seat(peer, *reconnect_ticket);
      if (peer.room != nullptr) peer.room->on_hello(peer, peer.seat, caller);
    }
  } else {
    peer.room->on_hello(peer, peer.seat, caller);
  }
  peer.enter(Phase::loading, now_);
}

void Worker::disconnected(link::ClientIndex client, bool timed_out) {
  // Datagrams to the client may still arrive, though none come from it.
  if (timed_out) send_final_farewell(*peers_[client], fb::Farewell::TimedOut);
  drop(*peers_[client], timed_out ? "timed out" : "disconnected");
}

void Worker::send_without_snapshot(Peer& peer) {
  link_.send(peer.client, writer_.plain(peer.channel, peer.farewell, now_));
}

void Worker::send_final_farewell(Peer& peer, fb::Farewell farewell) {
  peer.close(farewell);
  for (int sent = 0; sent < final_farewell_repeats; ++sent) send_without_snapshot(peer);
}

void Worker::drop(Peer& peer, std::string_view why) {
  detach_from_room(peer, why);
  peers_[peer.client].reset();
}

}  // namespace volley::host
