// Remembers which of the newest 256 sequence numbers have arrived.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace volley::link {

using Sequence = std::uint64_t;

class SequenceWindow {
 public:
  static constexpr Sequence size = 256;

  [[nodiscard]] Sequence newest() const { return newest_; }

  // Both tests subtract from the newest, since adding to a sequence could overflow.
  [[nodiscard]] bool contains(Sequence sequence) const {
    return sequence <= newest_ && newest_ - sequence < size && seen_[newest_ - sequence];
  }

  /// False for a sequence that has arrived already, or is too old to tell.
  [[nodiscard]] bool is_new(Sequence sequence) const {
    return sequence > newest_ || (newest_ - sequence < size && !seen_[newest_ - sequence]);
  }

  /// Bit n is set if `newest() - n` has arrived.
  [[nodiscard]] std::uint32_t recent() const {
    return static_cast<std::uint32_t>((seen_ & std::bitset<size>(UINT32_MAX)).to_ulong());
  }

  void insert(Sequence sequence) {
    if (sequence > newest_) {
      seen_ <<= std::min(sequence - newest_, size);
      newest_ = sequence;
    }
    if (newest_ - sequence < size) seen_.set(newest_ - sequence);
  }

 private:
  Sequence newest_ = 0;
  std::bitset<size> seen_;
};

}  // namespace volley::link
