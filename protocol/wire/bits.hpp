// Packs and unpacks bit fields in a 32-bit word, from the low bit up.
#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

namespace volley::wire {

class Bits {
 public:
  explicit Bits(std::uint32_t packed = 0) : bits_(packed) {}

  template <class Integer>
  Bits& put(Integer value, int width) {
    assert(static_cast<std::uint32_t>(value) >> width == 0);
    bits_ |= static_cast<std::uint32_t>(value) << std::exchange(used_, used_ + width);
    return *this;
  }
  Bits& put_signed(std::int32_t value, int width) {
    assert(value >= -(1 << (width - 1)) && value < 1 << (width - 1));
    return put(value & ((1 << width) - 1), width);
  }

  template <class Integer = std::int32_t>
  Integer take(int width) {
    return static_cast<Integer>(std::exchange(bits_, bits_ >> width) & ((1U << width) - 1));
  }
  std::int32_t take_signed(int width) {
    const std::int32_t sign = 1 << (width - 1);
    return (take(width) ^ sign) - sign;
  }

  template <class Integer = std::uint32_t>
  [[nodiscard]] Integer packed() const {
    return static_cast<Integer>(bits_);
  }

 private:
  std::uint32_t bits_;
  int used_ = 0;
};

}  // namespace volley::wire
