#include "protocol/wire/packets.hpp"

namespace volley::wire {

fb::Acks pack(const link::AckHeader& header) {
  return {header.sequence, header.newest, header.received};
}

void stamp(std::span<std::uint8_t> payload, const link::AckHeader& header, std::uint8_t completes) {
  auto* packet = flatbuffers::GetMutableRoot<fb::ServerPacket>(payload.data());
  *packet->mutable_acks() = pack(header);
  if (fb::Frame* frame = packet->mutable_frame()) frame->mutate_completes(completes);
}

}  // namespace volley::wire
