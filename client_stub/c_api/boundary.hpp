// Helpers for the C boundary: argument checks, structs of caller-given size, and unit conversions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <numbers>
#include <stdexcept>
#include <string>

#include "client_stub/c_api/volley.h"
#include "protocol/motion/angle.hpp"
#include "protocol/motion/limits.hpp"

namespace volley::client::c_api {

/// Thrown to reject a C call, before the call has changed any state.
class Rejection : public std::runtime_error {
 public:
  Rejection(volley_result code, const std::string& why) : runtime_error(why), result(code) {}

  volley_result result;
};

inline void require(bool holds, const char* otherwise, volley_result result = VOLLEY_BAD_ARGUMENT) {
  if (!holds) throw Rejection(result, otherwise);
}

template <class Thing>
[[nodiscard]] Thing* non_null(Thing* pointer, const char* otherwise) {
  if (pointer == nullptr) throw Rejection(VOLLEY_BAD_ARGUMENT, otherwise);
  return pointer;
}

inline void require_struct_size(std::size_t size) {
  constexpr std::size_t max_struct_bytes = 4096;
  require(size > 0 && size % 4 == 0 && size <= max_struct_bytes,
          "the size must be the sizeof one struct");
}

/// Copies a caller's struct of `size` bytes. Throws Rejection if a newer caller has set a field
/// that this library does not know, rather than ignore it.
template <class Struct>
[[nodiscard]] Struct read_struct(const Struct* from, std::size_t size) {
  require_struct_size(size);
  require(size % alignof(Struct) == 0, "the size must be the sizeof one struct");
  const std::size_t known = std::min(size, sizeof(Struct));
  const auto* bytes = reinterpret_cast<const unsigned char*>(non_null(from, "the struct is null"));
  require(std::all_of(bytes + known, bytes + size, [](unsigned char byte) { return byte == 0; }),
          "the struct sets a field that this version of the library does not have");
  Struct copy{};
  std::memcpy(&copy, bytes, known);
  return copy;
}

template <class Struct>
void write_struct(Struct from, void* to, std::size_t size) {
  const std::size_t known = std::min(size, sizeof from);
  std::memcpy(to, &from, known);
  std::memset(static_cast<std::byte*>(to) + known, 0, size - known);
}

/// Fills a caller's array. `count` includes the items that did not fit.
template <class Item>
class List {
 public:
  List(Item* items, std::size_t item_size, std::size_t capacity)
      : items_(items), item_size_(item_size), capacity_(capacity) {
    require(items != nullptr || capacity == 0, "the array is null, and its capacity is not 0");
    require_struct_size(item_size);
  }

  /// Appends a copy of the item, and calls `finish` to modify that copy in place.
  template <class Finish>
  void add(const Item& item, Finish finish) {
    const std::size_t index = count_++;
    if (index >= capacity_) return;
    if (item_size_ == sizeof(Item)) {
      finish(items_[index] = item);
    } else {
      Item copy = item;
      finish(copy);
      write_struct(copy, reinterpret_cast<std::byte*>(items_) + index * item_size_, item_size_);
    }
  }
  void add(const Item& item) {
    add(item, [](Item& /*as_it_is*/) {});
  }

  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  Item* items_;
  std::size_t item_size_;
  std::size_t capacity_;
  std::size_t count_ = 0;
};

[[nodiscard]] inline float units(Fixed length) {
  return static_cast<float>(length.raw) / Fixed::one;
}

/// Returns radians from 0 up to a full turn.
[[nodiscard]] inline float radians(Angle angle) {
  return static_cast<float>(angle.raw) * (std::numbers::pi_v<float> / Angle::half_turn);
}

[[nodiscard]] inline std::int16_t public_seat(Seat seat) {
  return is_players(seat) ? std::int16_t{seat} : std::int16_t{VOLLEY_NO_SEAT};
}

}  // namespace volley::client::c_api
