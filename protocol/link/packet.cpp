#include "protocol/link/packet.hpp"

#include <bit>

#include "protocol/link/token.hpp"

namespace volley::link {
namespace {

bool is_body_size(PacketType type, std::size_t size) {
  switch (type) {
    case PacketType::denied:
    case PacketType::disconnect: return size == 0;
    case PacketType::challenge:
    case PacketType::response: return size == challenge_size;
    case PacketType::keep_alive: return size == keep_alive_size;
    case PacketType::payload: return size >= 1 && size <= max_payload_size;
    default: return false;
  }
}

auto context_of(std::uint8_t prefix) {
  ByteArray<version_info.size() + sizeof protocol_id + 1> context{};
  Writer out(context);
  out.bytes(version_info);
  out.number(protocol_id);
  out.number(prefix);
  return context;
}

}  // namespace

std::optional<SealedPacket> parse_packet(Bytes datagram) {
  Reader in(datagram);
  SealedPacket packet{.prefix = in.number<std::uint8_t>()};
  packet.type = static_cast<PacketType>(packet.prefix & 0xf);
  const std::size_t sequence_size = packet.prefix >> 4;
  if (sequence_size < 1 || sequence_size > sizeof(Sequence)) return std::nullopt;
  packet.sequence = in.number<Sequence>(sequence_size);
  packet.sealed = in.rest();
  if (!in.ok() || packet.sealed.size() < mac_size) return std::nullopt;
  if (!is_body_size(packet.type, packet.sealed.size() - mac_size)) return std::nullopt;
  return packet;
}

std::optional<Bytes> open_packet(const SealedPacket& packet, const Key& key,
                                 PayloadBuffer& buffer) {
  const auto body = std::span(buffer.data(), packet.sealed.size() - mac_size);
  if (!unseal(body, packet.sealed, context_of(packet.prefix), packet.sequence, key)) {
    return std::nullopt;
  }
  return body;
}

Bytes seal_packet(PacketType type, Sequence sequence, Bytes body, const Key& key,
                  DatagramBuffer& buffer) {
  assert(is_body_size(type, body.size()));
  const auto sequence_size = static_cast<std::size_t>(std::bit_width(sequence | 1) + 7) / 8;
  const auto prefix = static_cast<std::uint8_t>(sequence_size << 4 | static_cast<unsigned>(type));
  Writer out(buffer);
  out.number(prefix);
  out.number(sequence, sequence_size);
  seal(out.skip(body.size() + mac_size), body, context_of(prefix), sequence, key);
  return out.written();
}

}  // namespace volley::link
