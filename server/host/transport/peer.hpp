// One connected client, from the end of the handshake until it has been told why it is
// disconnected. That reason is its farewell.
#pragma once

#include "protocol/link/channel.hpp"
#include "protocol/link/server.hpp"
#include "protocol/link/ticket.hpp"
#include "protocol/schema/packets_generated.h"
#include "server/host/transport/intent_queue.hpp"
#include "server/pool/prefetch.hpp"
#include "server/replication/delivery/subscriber.hpp"

namespace volley::host {

class Room;

struct Peer {
  /// For reliable messages to the client. The largest game's definitions fit.
  static constexpr std::size_t max_queued_bytes = 512 << 10;
  static constexpr std::size_t max_message_bytes = 4 << 10;

  enum class Phase : std::uint8_t {
    awaiting_hello,  // The client has not named its protocol version yet.
    loading,         // It is being sent the game's definitions, which snapshots refer to.
    playing,
    closing,  // It is being sent its farewell.
  };

  /// The state that exists only while the client plays.
  struct Play {
    replication::Subscriber subscriber;
    IntentQueue intents;
  };

  /// From the Hello: names a client and its attempt, which puts its reconnections in order.
  struct Caller {
    std::uint64_t id = 0;
    std::uint32_t attempt = 0;  // 0 for its first connection.
  };

  Peer(link::ClientIndex index, link::Time now) : client(index), phase_began(now) {}

  void enter(Phase next, link::Time now) {
    phase = next;
    phase_began = now;
  }

  /// In its next tick that sends, the worker unseats the peer and tells it the first reason given.
  void close(fb::Farewell reason) {
    if (farewell == fb::Farewell::None) farewell = reason;
  }

  void send_message(link::Bytes message) {
    if (!channel.outgoing.push(message)) close(fb::Farewell::TooSlow);
  }

  /// Prefetches what a tick and its snapshot need, which is at the front of the large members.
  void prefetch() const {
    constexpr std::size_t hot_bytes = 6 * pool::cache_line_bytes;
    pool::prefetch(this, hot_bytes);
    pool::prefetch(&play, hot_bytes);
    pool::prefetch(&reconnect_ticket, 1);
  }

  link::ClientIndex client;
  Phase phase = Phase::awaiting_hello;
  fb::Farewell farewell = fb::Farewell::None;
  link::Time phase_began;
  Room* room = nullptr;  // Where the worker routes its messages. Null while it has no seat.
  Seat seat = 0;
  bool watches_pool = false;
  link::Channel channel{max_queued_bytes, max_message_bytes};
  std::optional<Play> play;  // Only while playing.
  /// Set if the player has a seat already. The peer takes that seat over only after its Hello.
  std::optional<link::Ticket> reconnect_ticket;
  /// A leaky bucket limits the client's messages. This is the room's age when it will be empty.
  std::int64_t message_bucket_empty_at = 0;
};

}  // namespace volley::host
