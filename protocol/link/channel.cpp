#include "protocol/link/channel.hpp"

namespace volley::link {

std::optional<Sequence> Channel::receive(const AckHeader& header, const Chunk& chunk, Time now) {
  const auto sequence = acks.admit(header);
  if (!sequence || !incoming.receive(chunk)) return std::nullopt;
  acks.receive(*sequence, header, now);
  return sequence;
}

void Channel::settle(Backlog* other_backlog) {
  while (const auto report = acks.settle()) {
    outgoing.settle(*report);
    if (other_backlog != nullptr) other_backlog->settle(*report);
  }
}

}  // namespace volley::link
