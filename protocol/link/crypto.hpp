// The libsodium primitives that netcode uses, behind spans.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/link/bytes.hpp"

namespace volley::link {

constexpr std::size_t mac_size = 16;

using Key = ByteArray<32>;
using Mac = ByteArray<mac_size>;
using TokenNonce = ByteArray<24>;

// `sealed` is always `mac_size` bytes longer than `plain`. Packets use a sequence as their nonce
// (ChaCha20-Poly1305) and connect tokens a random one (XChaCha20-Poly1305).
void seal(std::span<std::uint8_t> sealed, Bytes plain, Bytes context, std::uint64_t sequence,
          const Key& key);
void seal(std::span<std::uint8_t> sealed, Bytes plain, Bytes context, const TokenNonce& nonce,
          const Key& key);
[[nodiscard]] bool unseal(std::span<std::uint8_t> plain, Bytes sealed, Bytes context,
                          std::uint64_t sequence, const Key& key);
[[nodiscard]] bool unseal(std::span<std::uint8_t> plain, Bytes sealed, Bytes context,
                          const TokenNonce& nonce, const Key& key);

void fill_random(std::span<std::uint8_t> out);

template <std::size_t Size>
[[nodiscard]] ByteArray<Size> random_bytes() {
  ByteArray<Size> bytes{};
  fill_random(bytes);
  return bytes;
}

[[nodiscard]] inline Key random_key() { return random_bytes<sizeof(Key)>(); }
[[nodiscard]] std::uint64_t random_number();

/// Compares in constant time.
[[nodiscard]] bool same_secret(std::string_view a, std::string_view b);

[[nodiscard]] std::string to_base64(Bytes data);
[[nodiscard]] std::string to_hex(Bytes data);
[[nodiscard]] std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text);
[[nodiscard]] std::optional<std::vector<std::uint8_t>> from_hex(std::string_view text);

}  // namespace volley::link
