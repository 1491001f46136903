#include "server/replication/delivery/send_list.hpp"

namespace volley::replication {
namespace {

// Swaps the upper right and the lower left quarter of each square of twice `half` bits a side, and
// then does the same within the quarters. `low` has the left half of each square's columns.
template <int half = 32, std::uint64_t low = UINT32_MAX>
void transpose(std::array<std::uint64_t, 64>& rows) {
  for (int square = 0; square < 64; square += 2 * half) {
    for (int row = square; row < square + half; ++row) {
      const std::uint64_t differing = (rows[row] >> half ^ rows[row + half]) & low;
      rows[row] ^= differing << half;
      rows[row + half] ^= differing;
    }
  }
  if constexpr (half > 1) transpose<half / 2, low ^ low << half / 2>(rows);
}

}  // namespace

void LackedItems::read(std::span<const SeatSet> lacking) {
  groups_.clear();
  for (std::size_t first = 0; first < lacking.size(); first += group_items) {
    auto& [low_seats, high_seats] = groups_.emplace_back();
    std::uint64_t any_high = 0;
    for (std::size_t at = 0; at < std::min<std::size_t>(group_items, lacking.size() - first);
         ++at) {
      const auto [low, high] = sim::words_of(lacking[first + at]);
      low_seats[at] = low;
      high_seats[at] = high;
      any_high |= high;
    }
    transpose(low_seats);
    if (any_high != 0) transpose(high_seats);
  }
}

}  // namespace volley::replication
