#include "protocol/link/crypto.hpp"

#include <bit>
#include <cstdlib>

#include <sodium.h>

namespace volley::link {
namespace {

// Besides seeding the generator, this picks the ciphers' fastest code for the processor.
void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) std::abort();  // Only if the system has no mutex to give.
}

ByteArray<12> nonce_of(std::uint64_t sequence) {
  ByteArray<12> nonce{};
  Writer out(nonce);
  out.skip(4);
  out.number(sequence);
  return nonce;
}

ByteArray<crypto_generichash_BYTES> digest(std::string_view text) {
  ByteArray<crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const std::uint8_t*>(text.data()),
                     text.size(), nullptr, 0);
  return hash;
}

}  // namespace

void seal(std::span<std::uint8_t> sealed, Bytes plain, Bytes context, std::uint64_t sequence,
          const Key& key) {
  assert(sealed.size() == plain.size() + mac_size);
  start_sodium();
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), plain.size(),
                                            context.data(), context.size(), nullptr,
                                            nonce_of(sequence).data(), key.data());
}

void seal(std::span<std::uint8_t> sealed, Bytes plain, Bytes context, const TokenNonce& nonce,
          const Key& key) {
  assert(sealed.size() == plain.size() + mac_size);
  start_sodium();
  crypto_aead_xchacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), plain.size(),
                                             context.data(), context.size(), nullptr, nonce.data(),
                                             key.data());
}

bool unseal(std::span<std::uint8_t> plain, Bytes sealed, Bytes context, std::uint64_t sequence,
            const Key& key) {
  assert(sealed.size() == plain.size() + mac_size);
  start_sodium();
  return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                   sealed.size(), context.data(), context.size(),
                                                   nonce_of(sequence).data(), key.data()) == 0;
}

bool unseal(std::span<std::uint8_t> plain, Bytes sealed, Bytes context, const TokenNonce& nonce,
            const Key& key) {
  assert(sealed.size() == plain.size() + mac_size);
  start_sodium();
  return crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                    sealed.size(), context.data(), context.size(),
                                                    nonce.data(), key.data()) == 0;
}

void fill_random(std::span<std::uint8_t> out) {
  start_sodium();
  randombytes_buf(out.data(), out.size());
}

std::uint64_t random_number() { return std::bit_cast<std::uint64_t>(random_bytes<8>()); }

bool same_secret(std::string_view a, std::string_view b) {
  start_sodium();
  // Digests all have the same length, so the timing does not reveal the secret's length.
  return sodium_memcmp(digest(a).data(), digest(b).data(), crypto_generichash_BYTES) == 0;
}

std::string to_base64(Bytes data) {
  std::string text(sodium_base64_encoded_len(data.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), data.data(), data.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::string to_hex(Bytes data) {
  std::string text(2 * data.size() + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), data.data(), data.size());
  text.pop_back();
  return text;
}

std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text) {
  std::vector<std::uint8_t> data(text.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(data.data(), data.size(), text.data(), text.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  data.resize(size);
  return data;
}

std::optional<std::vector<std::uint8_t>> from_hex(std::string_view text) {
  std::vector<std::uint8_t> data(text.size() + 1);
  std::size_t size = 0;
  if (sodium_hex2bin(data.data(), data.size(), text.data(), text.size(), nullptr, &size, nullptr) !=
      0) {
    return std::nullopt;
  }
  data.resize(size);
  return data;
}

}  // namespace volley::link
