// One end of a connection above netcode: acknowledgements, and reliable messages both ways.
#pragma once

#include "protocol/link/acks.hpp"
#include "protocol/link/reliable.hpp"

namespace volley::link {

struct Channel {
  Channel(std::size_t max_queued_bytes, std::size_t max_incoming_message_size)
      : outgoing(max_queued_bytes), incoming(max_incoming_message_size) {}

  /// Takes in a packet's header and chunk. Nothing if it is a repeat or breaks the rules; it is
  /// then not acknowledged, and the rest of it must be ignored.
  std::optional<Sequence> receive(const AckHeader& header, const Chunk& chunk, Time now);

  /// Call before each round of sending. `rider` tracks anything else that the packets carry.
  void settle(Backlog* rider = nullptr);

  Acks acks;
  ReliableSender outgoing;
  ReliableReceiver incoming;
};

}  // namespace volley::link
