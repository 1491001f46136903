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
  static constexpr std::size_t max_queued_bytes = 1 << 20;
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

  Peer(link::ClientIndex index, link::Time now) : client(index), waiting_since(now) {}

  void enter(Phase next, link::Time now) {
    phase = next;
    waiting_since = now;
  }

  /// Whether the client has acknowledged no more of its reliable messages for that long. Progress
  /// is noticed only by this call.
  [[nodiscard]] bool has_stalled(link::Time now, link::Duration patience) {
    const std::uint64_t delivered = channel.outgoing.delivered();
    if (std::exchange(last_delivered, delivered) != delivered) waiting_since = now;
    return now - waiting_since > patience;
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
  }

  link::ClientIndex client;
  Phase phase = Phase::awaiting_hello;
  fb::Farewell farewell = fb::Farewell::None;
  link::Time waiting_since;  // The start of its phase, or the last progress that was noticed.
  Room* room = nullptr;      // Where the worker routes its messages. Null while it has no seat.
  Seat seat = 0;
  link::Transport transport = link::Transport::udp;
  bool watches_pool = false;
  bool watches_hits = false;
  std::uint16_t version = 0;  // Of the wire, from its Hello.
  link::Channel channel{max_queued_bytes, max_message_bytes};
  std::optional<Play> play;  // Only while playing.
  /// The player has a seat already, or had one in a match that has ended. Its Hello decides.
  bool is_returning = false;
  link::Ticket ticket;
  link::Minting minting;
  std::optional<Seat> followed;  // By a spectator.
  std::string farewell_reason;   // What the rules have given for a kick.
  /// For a peer that is loading with no room: its farewell, once it has its match's result.
  fb::Farewell ending = fb::Farewell::None;
  std::uint64_t last_delivered = 0;
  /// A leaky bucket limits the client's messages. This is the room's age when it will be empty.
  std::int64_t message_bucket_empty_at = 0;
};

}  // namespace volley::host
