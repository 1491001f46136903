// netcode's sealed (encrypted and authenticated) packets: every type but the connection request.
#pragma once

#include <optional>

#include "protocol/link/crypto.hpp"
#include "protocol/link/sequence_window.hpp"
#include "protocol/link/time.hpp"

namespace volley::link {

constexpr std::size_t max_payload_size = 1200;
constexpr std::size_t max_datagram_size = 1 + sizeof(Sequence) + max_payload_size + mac_size;
constexpr std::size_t challenge_size = 308;
constexpr std::size_t keep_alive_size = 8;

/// How often requests, responses and keep-alives are repeated.
constexpr Duration repeat_interval = std::chrono::milliseconds(100);
/// A disconnect is not acknowledged, so it is sent this many times.
constexpr int disconnect_repeats = 5;

enum class PacketType : std::uint8_t {
  request,
  denied,
  challenge,
  response,
  keep_alive,
  payload,
  disconnect,
};

/// A datagram with a valid packet layout. Its fields are untrusted until `open_packet` succeeds.
struct SealedPacket {
  std::uint8_t prefix = 0;
  PacketType type = PacketType::request;
  Sequence sequence = 0;
  Bytes sealed;
};

/// Aligned, because FlatBuffers are read in place.
struct alignas(8) PayloadBuffer : ByteArray<max_payload_size> {};
using DatagramBuffer = ByteArray<max_datagram_size>;

/// Returns `nullopt` unless the type, the sequence's length and the body's size are all valid.
[[nodiscard]] std::optional<SealedPacket> parse_packet(Bytes datagram);
[[nodiscard]] std::optional<Bytes> open_packet(const SealedPacket& packet, const Key& key,
                                               PayloadBuffer& buffer);
[[nodiscard]] Bytes seal_packet(PacketType type, Sequence sequence, Bytes body, const Key& key,
                                DatagramBuffer& buffer);

/// Whether a peer last heard at `heard` has been silent for longer than its token allows.
[[nodiscard]] inline bool timed_out(Time heard, Time now, std::int32_t timeout_seconds) {
  return timeout_seconds > 0 && now - heard > std::chrono::seconds(timeout_seconds);
}

}  // namespace volley::link
