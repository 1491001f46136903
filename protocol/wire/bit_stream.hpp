// A stream of bits in 32-bit words, from the low bit up.
//
// The writer and the reader have the same calls, so that one function can describe a format for
// both. Each call takes the value to write, and returns the value that is in the stream.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "protocol/link/packet.hpp"
#include "protocol/schema/packets_generated.h"

namespace volley::wire {

class BitWriter {
 public:
  static constexpr bool is_reading = false;

  void clear() { truncate(0); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const std::uint32_t> words() const {
    return {words_.data(), (size_ + 31) / 32};
  }

  void truncate(std::size_t size) {
    size_ = size;
    words_[size / 32] &= (1U << size % 32) - 1;
  }
  /// Adds 1 to a number that was written at that place, and that has room for it.
  void increment(std::size_t place) {
    const std::uint32_t one = 1U << place % 32;
    words_[place / 32] += one;
    if (words_[place / 32] < one) ++words_[place / 32 + 1];
  }

  /// The low `width` bits of the value. The width is at most 32.
  std::uint32_t bits(std::uint32_t value, int width) {
    value &= static_cast<std::uint32_t>((std::uint64_t{1} << width) - 1);
    const std::uint64_t shifted = std::uint64_t{value} << size_ % 32;
    words_[size_ / 32] |= static_cast<std::uint32_t>(shifted);
    words_[size_ / 32 + 1] = static_cast<std::uint32_t>(shifted >> 32);
    size_ += width;
    return value;
  }

  /// Any number, in an exponential Golomb code: 1 + `order` bits below 2^order, and two more for
  /// each doubling.
  std::uint32_t number(std::uint32_t value, int order) {
    const std::uint64_t raised = value + (std::uint64_t{1} << order);
    const int width = static_cast<int>(std::bit_width(raised)) - 1;
    const int zeros = width - order;
    if (zeros + 1 + width <= 32) {
      bits(static_cast<std::uint32_t>((raised * 2 + 1) << zeros), zeros + 1 + width);
    } else {
      bits(0, zeros);
      bits(1, 1);
      bits(static_cast<std::uint32_t>(raised), width);
    }
    return value;
  }

  static void require([[maybe_unused]] bool is_valid) {}

 private:
  // One record may be written past the end of a datagram, before it is taken back.
  static constexpr std::size_t spare_bytes = 256;

  std::size_t size_ = 0;
  std::array<std::uint32_t, (link::max_payload_size + spare_bytes) / 4> words_{};
};

class BitReader {
 public:
  static constexpr bool is_reading = true;

  explicit BitReader(std::span<const fb::Brief> words) : words_(words) {}

  /// Zeros are read past the end.
  [[nodiscard]] bool is_valid() const { return is_valid_ && place_ <= 32 * words_.size(); }
  /// Whether nothing but the last word's padding is left.
  [[nodiscard]] bool is_at_end() const { return place_ + 32 > 32 * words_.size() && peek() == 0; }

  std::uint32_t bits(std::uint32_t /*value*/, int width) {
    const auto value = static_cast<std::uint32_t>(peek() & ((std::uint64_t{1} << width) - 1));
    place_ += width;
    return value;
  }

  std::uint32_t number(std::uint32_t /*value*/, int order) {
    const int zeros = std::countr_zero(peek());
    require(zeros + order <= 32);
    if (!is_valid_) return 0;
    place_ += zeros + 1;
    const std::uint64_t raised = std::uint64_t{1} << (zeros + order) | bits(0, zeros + order);
    return static_cast<std::uint32_t>(raised - (std::uint64_t{1} << order));
  }

  void require(bool is_valid) { is_valid_ = is_valid_ && is_valid; }

 private:
  // Returns at least the next 33 bits.
  [[nodiscard]] std::uint64_t peek() const {
    const auto word = [this](std::size_t at) -> std::uint64_t {
      return at < words_.size() ? words_[at].bits() : 0;
    };
    return (word(place_ / 32) | word(place_ / 32 + 1) << 32) >> place_ % 32;
  }

  std::span<const fb::Brief> words_;
  std::size_t place_ = 0;
  bool is_valid_ = true;
};

}  // namespace volley::wire
