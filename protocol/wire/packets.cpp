#include "protocol/wire/packets.hpp"

namespace volley::wire {

fb::Acks pack(const link::AckHeader& header) {
  return {header.sequence, header.newest, header.received};
}

void stamp(std::span<std::uint8_t> payload, const link::AckHeader& header, std::uint8_t completes) {
  auto* packet = flatbuffers::GetMutableRoot<fb::ServerPacket>(payload.data());
  if (fb::Frame* frame = packet->mutable_frame()) {
    frame->mutable_acks() = pack(header);
    frame->mutate_completes(completes);
  } else {
    *packet->mutable_acks() = pack(header);
  }
}

}  // namespace volley::wire
