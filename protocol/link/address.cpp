#include "protocol/link/address.hpp"

#include <bit>

namespace volley::link {

std::size_t AddressHash::operator()(const Address& address) const noexcept {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = address.port;
  for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(address.ip)) {
    hash = (std::rotl(hash, 32) ^ half) * golden_ratio;
  }
  return hash;
}

}  // namespace volley::link
