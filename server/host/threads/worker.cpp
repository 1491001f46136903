#include "server/host/threads/worker.hpp"

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::host {
namespace {

using Phase = Peer::Phase;

// Connections beyond the seats, so that a client can be told why it gets none.
constexpr std::size_t spare_connections = 256;
// For a Hello, and for any progress in loading.
constexpr link::Duration phase_timeout = std::chrono::seconds(10);
// A farewell is not acknowledged, so it is repeated until the client hangs up or this has passed.
constexpr link::Duration farewell_duration = std::chrono::seconds(1);
constexpr int final_farewell_repeats = 3;
// A little longer than the token that a profile comes with.
constexpr link::Duration profile_wait =
    std::chrono::seconds(link::token_lifetime_seconds) + phase_timeout;

// After these farewells the player's seat is kept.
bool may_reconnect(fb::Farewell farewell) {
  return farewell == fb::Farewell::TimedOut || farewell == fb::Farewell::TooSlow;
}

fb::Farewell farewell_for(JoinRefusal refusal) {
  switch (refusal) {
    case JoinRefusal::room_full: return fb::Farewell::RoomFull;
    case JoinRefusal::no_such_room:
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
               link::DatagramSink& sink, link::Now now, const Clock& clock)
    : tick_rate_(game->tick_rate),
      snapshot_rate_(game->network.snapshot_rate),
      now_(now.steady),
      link_(config.handshake, config.lobby.max_sessions + spare_connections, *this, sink, now),
      lobby_(game, with_kicks_noted(config.lobby)),
      scheduler_(lobby_, clock, tick_rate_, [this](Room& room, bool sends) {
        room.tick(now_);
        if (sends)
          room.send_snapshots(
              writer_,
              [this](link::ClientIndex client, link::Bytes payload) {
                link_.send(client, payload);
              },
              now_);
      }) {}

LobbyConfig Worker::with_kicks_noted(LobbyConfig config) {
  config.on_kick = [this](const link::Ticket& ticket) {
    void_tokens_.add(ticket, link_.mint_mark(), now_);
    lobby_.profiles().forget(ticket);
  };
  return config;
}

// The peer's channel or its room may be half changed, so both end. `work` must not drop the peer.
template <class Work>
void Worker::guard(Peer& peer, Work work) {
  try {
    work();
  } catch (const std::bad_alloc&) {
    if (peer.room != nullptr) {
      lobby_.abandon(*peer.room);
    } else {
      lobby_.note_memory_refusal();
    }
    peer.close(fb::Farewell::ServerFull);
  }
}

void Worker::receive(const link::Route& route, link::Bytes datagram) try {
  link_.receive(route, datagram);
} catch (const std::bad_alloc&) {
  lobby_.note_memory_refusal();
}

void Worker::set_time(link::Now now) {
  now_ = now.steady;
  link_.set_time(now);
}

JoinResult Worker::join(link::Ticket ticket, JoinExtras extras) try {
  auto refusal = ticket.is_spectator ? lobby_.expect_spectator(ticket, extras.is_from_backend)
                                     : lobby_.expect_player(ticket, now_);
  if (!refusal && !extras.profile.empty())
    refusal = set_profile(ticket, std::move(extras.profile), profile_wait);
  if (refusal) return *refusal;
  const link::TokenBytes token = link::write_token(link_.mint(link::write_ticket(ticket)));
  return Admission{.ticket = std::move(ticket), .token = token};
} catch (const std::bad_alloc&) {
  lobby_.note_memory_refusal();
  return JoinRefusal::out_of_memory;
}

std::optional<JoinRefusal> Worker::set_profile(const link::Ticket& ticket, std::string profile,
                                               link::Duration wait) {
  if (lobby_.profiles().set(ticket, std::move(profile), now_ + wait)) return std::nullopt;
  return JoinRefusal::profiles_waiting;
}

void Worker::tick() {
  snapshot_credit_ += snapshot_rate_;
  const bool sending = snapshot_credit_ >= tick_rate_;
  if (sending) {
    snapshot_credit_ -= tick_rate_;
    for (const auto& peer : peers_) {
      if (peer && peer->phase == Phase::closing && now_ - peer->waiting_since > farewell_duration) {
        link_.disconnect(peer->client);
        drop(*peer, {});
      }
      if (peer) guard(*peer, [&] { update_peer(*peer); });
    }
  }
  scheduler_.tick(sending);
  lobby_.maintain(now_);
  link_.maintain();
}

// Moves a peer on to its next phase, and sends it a packet if it gets no snapshots.
void Worker::update_peer(Peer& peer) {
  if (peer.phase < Phase::playing && peer.has_stalled(now_, phase_timeout)) {
    peer.close(fb::Farewell::TooSlow);
  }
  if (peer.farewell != fb::Farewell::None && peer.phase != Phase::closing) {
    detach_from_room(peer, fb::EnumNameFarewell(peer.farewell));
    peer.play.reset();
    peer.enter(Phase::closing, now_);
  }
  if (peer.phase == Phase::loading) {
    peer.channel.settle();
    if (peer.channel.outgoing.all_delivered() && peer.room != nullptr) {
      start_playing(peer);
      peer.enter(Phase::playing, now_);
    } else if (peer.channel.outgoing.all_delivered()) {
      peer.close(peer.ending);
    }
  }
  if (peer.phase != Phase::playing) send_without_snapshot(peer);
  // One datagram a snapshot would not bring a large map in time.
  if (peer.phase == Phase::loading) send_waiting_messages(peer);
}

// The profile waits until now, so that a client which fails to load can try again.
void Worker::start_playing(Peer& peer) {
  const bool joins = peer.room->is_about_to_join(peer);
  peer.room->start_playing(peer, lobby_.profiles().find(peer.ticket));
  if (joins) lobby_.profiles().forget(peer.ticket);
}

void Worker::send_waiting_messages(Peer& peer) {
  for (std::size_t sent = 1;
       sent < replication::PacketWriter::max_datagrams && peer.channel.outgoing.has_chunk(); ++sent)
    link_.send(peer.client, writer_.plain(peer.channel, fb::Farewell::None, now_));
}

void Worker::shut_down(const std::function<void()>& after_each_room) {
  lobby_.close_all(after_each_room);
  for (const auto& peer : peers_) {
    if (!peer) continue;
    // No acknowledgement can be waited for, so what fits in the stream's window gets one chance.
    guard(*peer, [&] {
      while (peer->channel.outgoing.has_chunk()) send_waiting_messages(*peer);
      send_final_farewell(*peer, fb::Farewell::ShuttingDown);
    });
    link_.disconnect(peer->client);
    drop(*peer, "the server is shutting down");
  }
}

void Worker::fill(Report& report) const {
  report.traffic = link_.traffic();
  report.replication = writer_.stats();
  lobby_.add_to(report);
}

link::Place Worker::connected(link::ClientIndex client, const link::UserData& user_data,
                              link::Minting minting) {
  if (client >= peers_.size()) peers_.resize(client + 1);
  auto ticket = link::read_ticket(user_data);
  peers_[client] = std::make_unique<Peer>(client, now_);
  Peer& peer = *peers_[client];
  peer.transport = link_.transport_of(client);
  peer.minting = minting;
  if (!ticket || !link::is_addressable(ticket->room)) {
    peer.close(fb::Farewell::BadTicket);
    return {};
  }
  peer.ticket = std::move(*ticket);
  if (void_tokens_.holds(peer.ticket, minting)) {
    peer.close(fb::Farewell::Kicked);
    return {};
  }
  const Room* holding = lobby_.room_holding(peer.ticket);
  peer.is_returning = holding != nullptr || lobby_.missed_ending(peer.ticket, true) != nullptr;
  if (holding != nullptr) peer.seat = holding->seat_of(peer.ticket).value_or(0);
  if (!peer.is_returning) seat(peer);
  const Room* own = lobby_.find(peer.ticket.room);
  if (peer.ticket.is_spectator) return {};
  return {.seat = peer.seat,
          .seats = own != nullptr ? static_cast<std::uint32_t>(own->max_players()) : 1};
}

void Worker::seat(Peer& peer) {
  if (const auto refusal = lobby_.seat(peer, peer.ticket)) peer.close(farewell_for(*refusal));
}

bool Worker::received(link::ClientIndex client, link::Bytes payload) {
  Peer& peer = *peers_[client];
  bool is_valid = true;
  guard(peer, [&] { is_valid = on_packet(peer, payload); });
  return is_valid;
}

bool Worker::on_packet(Peer& peer, link::Bytes payload) {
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
  if (const fb::WatchHits* watch = message->body_as_WatchHits()) peer.watches_hits = watch->on();
  if (const fb::Follow* follow = message->body_as_Follow()) peer.followed = follow->seat();
  const fb::Hello* hello = message->body_as_Hello();
  if (hello == nullptr && peer.room != nullptr) peer.room->on_message(peer, *message);
  if (hello == nullptr || peer.phase != Phase::awaiting_hello ||
      peer.farewell != fb::Farewell::None)
    return;
  peer.version = std::max(hello->version(), std::min(hello->newest_version(), wire::version));
  if (peer.version >= wire::oldest_version && peer.version <= wire::version) {
    on_hello(peer, {hello->caller(), hello->attempt()});
  } else {
    peer.close(fb::Farewell::WrongVersion);
  }
}

void Worker::on_hello(Peer& peer, Peer::Caller caller) {
  peer.enter(Phase::loading, now_);
  if (peer.is_returning) {
    // The kick may have come since the handshake.
    if (void_tokens_.holds(peer.ticket, peer.minting)) {
      peer.close(fb::Farewell::Kicked);
      return;
    }
    if (const EndedMatch* ended = lobby_.missed_ending(peer.ticket, caller.attempt > 0)) {
      tell_of_ending(peer, *ended);
      return;
    }
    if (Room* room = lobby_.room_holding(peer.ticket)) {
      room->on_hello(peer, room->seat_of(peer.ticket).value_or(0), caller);
      return;
    }
    seat(peer);  // The session has ended since the handshake.
  }
  if (peer.room != nullptr) peer.room->on_hello(peer, peer.seat, caller);
}

void Worker::tell_of_ending(Peer& peer, const EndedMatch& match) {
  peer.ending = match.farewell;
  if (match.result) peer.send_message(replication::MessageWriter().match_ended(*match.result));
}

void Worker::disconnected(link::ClientIndex client, bool timed_out) {
  Peer& peer = *peers_[client];
  // Datagrams to the client may still arrive, though none come from it.
  if (timed_out) guard(peer, [&] { send_final_farewell(peer, fb::Farewell::TimedOut); });
  if (!timed_out && !may_reconnect(peer.farewell)) lobby_.note_hung_up(peer.ticket);
  drop(peer, timed_out ? "timed out" : "disconnected");
}

void Worker::send_without_snapshot(Peer& peer) {
  link_.send(peer.client, writer_.plain(peer.channel, peer.farewell, now_, peer.farewell_reason));
}

void Worker::send_final_farewell(Peer& peer, fb::Farewell farewell) {
  peer.close(farewell);
  for (int sent = 0; sent < final_farewell_repeats; ++sent) send_without_snapshot(peer);
}

void Worker::drop(Peer& peer, std::string_view why) {
  guard(peer, [&] { detach_from_room(peer, why); });
  peers_[peer.client].reset();
}

}  // namespace volley::host
