// What the client takes from JavaScript in place of a system: its cipher, random bytes, and parsers
// that every browser has. src/core.ts has the other side.
#include "client_stub/c_api/platform.hpp"
#include "protocol/link/crypto.hpp"

#define VOLLEY_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name

extern "C" {
// Each cipher's result is `size` bytes, and 16 more or fewer.
void VOLLEY_IMPORT(host_seal)(void* result, const void* data, std::size_t size, const void* context,
                              std::size_t context_size, std::uint64_t sequence, const void* key);
bool VOLLEY_IMPORT(host_unseal)(void* result, const void* data, std::size_t size,
                                const void* context, std::size_t context_size,
                                std::uint64_t sequence, const void* key);
void VOLLEY_IMPORT(host_random)(void* result, std::size_t size);
bool VOLLEY_IMPORT(host_is_json)(const char* text, std::size_t size);
// Returns how many bytes it wrote, or -1.
int VOLLEY_IMPORT(host_from_base64)(void* result, const char* text, std::size_t size);
}

namespace volley::link {

void seal(std::span<std::uint8_t> sealed, Bytes plain, Bytes context, std::uint64_t sequence,
          const Key& key) {
  host_seal(sealed.data(), plain.data(), plain.size(), context.data(), context.size(), sequence,
            key.data());
}

bool unseal(std::span<std::uint8_t> plain, Bytes sealed, Bytes context, std::uint64_t sequence,
            const Key& key) {
  return host_unseal(plain.data(), sealed.data(), sealed.size(), context.data(), context.size(),
                     sequence, key.data());
}

std::uint64_t random_number() {
  std::uint64_t number = 0;
  host_random(&number, sizeof number);
  return number;
}

std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text) {
  std::vector<std::uint8_t> data(text.size());
  const int size = host_from_base64(data.data(), text.data(), text.size());
  if (size < 0) return std::nullopt;
  data.resize(size);
  return data;
}

}  // namespace volley::link

namespace volley::client::c_api {

std::unique_ptr<Network> system_network() { return nullptr; }

bool is_json(std::string_view text) { return host_is_json(text.data(), text.size()); }

std::string explanation_of(const Failure& failure) { return failure.message; }

}  // namespace volley::client::c_api
