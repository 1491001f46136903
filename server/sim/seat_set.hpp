// A set of a room's seats, which costs two words.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>

#include "protocol/motion/limits.hpp"

namespace volley::sim {

using SeatSet = std::bitset<max_seats>;

/// Returns the set as two words, the lowest seats first.
[[nodiscard]] inline std::array<std::uint64_t, 2> words_of(const SeatSet& seats) {
  static_assert(max_seats == 128);
  return {(seats & SeatSet(UINT64_MAX)).to_ullong(), (seats >> 64).to_ullong()};
}

/// Visits `first + n` for each bit n that is set, from the lowest.
template <class Visit>
void for_each_bit(std::uint64_t bits, std::uint32_t first, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
}

}  // namespace volley::sim
