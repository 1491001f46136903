// One end of a connection above netcode: acknowledgements, and reliable messages both ways.
#pragma once

#include "protocol/link/acks.hpp"
#include "protocol/link/reliable.hpp"

namespace volley::link {

struct Channel {
  Channel(std::size_t max_queued_bytes, std::size_t max_incoming_message_size)
      : outgoing(max_queued_bytes), incoming(max_incoming_message_size) {}

  /// Processes a packet's header and reliable chunk, and returns its sequence. Returns `nullopt`
  /// for a duplicate or invalid packet, which is not acknowledged and must be ignored entirely.
  std::optional<Sequence> receive(const AckHeader& header, const Chunk& chunk, Time now);

  /// Hands pending delivery reports to the reliable stream, and to `other_backlog`, which tracks
  /// any other data in the packets. Call before each round of sending.
  void settle(Backlog* other_backlog = nullptr);

  Acks acks;
  ReliableSender outgoing;
  ReliableReceiver incoming;
};

}  // namespace volley::link
