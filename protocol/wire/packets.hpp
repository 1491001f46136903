// Verifies FlatBuffers from the network, and connects packets to the link's channel.
#pragma once

#include <span>

#include "protocol/link/channel.hpp"
#include "protocol/schema/packets_generated.h"

namespace volley::wire {

/// The bytes that a vector's offset and length take.
constexpr std::size_t vector_overhead = 8;

/// Returns the buffer's root, or null if it is not a valid `Root`. Enums and union tags are not
/// checked.
template <class Root>
[[nodiscard]] const Root* verified(link::Bytes buffer) {
  constexpr flatbuffers::uoffset_t max_depth = 8;
  constexpr flatbuffers::uoffset_t max_tables = 4096;
  // The verifier checks alignment only relative to the start.
  assert(reinterpret_cast<std::uintptr_t>(buffer.data()) % alignof(flatbuffers::uoffset_t) == 0);
  flatbuffers::Verifier verifier(buffer.data(), buffer.size(), max_depth, max_tables);
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(buffer.data()) : nullptr;
}

/// Returns a vector of structs as a span, which is empty if the vector is absent.
template <class Struct>
[[nodiscard]] std::span<const Struct> items(const flatbuffers::Vector<const Struct*>* vector) {
  if (vector == nullptr) return {};
  return {reinterpret_cast<const Struct*>(vector->Data()), vector->size()};
}

[[nodiscard]] inline link::Bytes finished(const flatbuffers::FlatBufferBuilder& builder) {
  return {builder.GetBufferPointer(), builder.GetSize()};
}

[[nodiscard]] fb::Acks pack(const link::AckHeader& header);

[[nodiscard]] inline const fb::Acks* acks_of(const fb::ClientPacket& packet) {
  return packet.acks();
}
/// Returns null if the packet has no acks, which makes it invalid.
[[nodiscard]] inline const fb::Acks* acks_of(const fb::ServerPacket& packet) {
  return packet.frame() != nullptr ? &packet.frame()->acks() : packet.acks();
}

/// Hands a packet's acks and stream to the channel. See `link::Channel::receive`.
template <class Packet>
[[nodiscard]] std::optional<link::Sequence> receive(link::Channel& channel, const Packet& packet,
                                                    link::Time now) {
  const fb::Acks* acks = acks_of(packet);
  if (acks == nullptr) return std::nullopt;
  link::Chunk chunk{.offset = packet.stream_offset()};
  if (const auto* stream = packet.stream()) chunk.data = {stream->data(), stream->size()};
  return channel.receive({acks->sequence(), acks->newest(), acks->received()}, chunk, now);
}

/// Writes the per-client header fields into a finished server packet.
void stamp(std::span<std::uint8_t> payload, const link::AckHeader& header, std::uint8_t completes);

}  // namespace volley::wire
