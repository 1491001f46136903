// One connected client, from the end of the handshake to its farewell.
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
  /// The largest game's definitions fit.
  static constexpr std::size_t max_queued_bytes = 512 << 10;
  static constexpr std::size_t max_message_bytes = 4 << 10;

  enum class Phase : std::uint8_t {
    greeting,  // Has not named its version yet.
    loading,   // Is being sent the definitions, without which snapshots mean nothing.
    playing,
    closing,  // Is being told why.
  };

  struct Play {
    replication::Subscriber subscriber;
    IntentQueue intents;
  };

  /// What a Hello says of a client that reconnects by itself.
  struct Caller {
    std::uint64_t id = 0;
    std::uint32_t attempt = 0;  // 0 for its first connection.
  };

  Peer(link::ClientIndex index, link::Time now) : client(index), phase_began(now) {}

  void enter(Phase next, link::Time now) {
    phase = next;
    phase_began = now;
  }

  /// The worker parts it from its seat and tells it, in the next round of sending.
  void close(fb::Farewell reason) {
    if (farewell == fb::Farewell::None) farewell = reason;
  }

  void send_message(link::Bytes message) {
    if (!channel.outgoing.push(message)) close(fb::Farewell::TooSlow);
  }

  /// Asks ahead for what each round of packets needs, which is at the front of its large members.
  void prefetch() const {
    constexpr std::size_t hot_bytes = 6 * pool::cache_line_bytes;
    pool::prefetch(this, hot_bytes);
    pool::prefetch(&play, hot_bytes);
    pool::prefetch(&claim, 1);
  }

  link::ClientIndex client;
  Phase phase = Phase::greeting;
  fb::Farewell farewell = fb::Farewell::None;
  link::Time phase_began;
  Room* room = nullptr;  // Null once it has no seat.
  Seat seat = 0;
  bool watches_pool = false;
  link::Channel channel{max_queued_bytes, max_message_bytes};
  std::optional<Play> play;  // Only while playing.
  /// For a player who has a seat already. It is handed over only after the Hello.
  std::optional<link::Ticket> claim;
  /// A leaky bucket limits the client's messages. This is the room's age when it will be empty.
  std::int64_t message_bucket_empty_at = 0;
};

}  // namespace volley::host
