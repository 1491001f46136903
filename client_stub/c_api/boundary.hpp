// Helpers for the C boundary: argument checks, structs of caller-given size, and unit conversions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <numbers>

#include "client_stub/c_api/volley.h"
#include "protocol/motion/angle.hpp"
#include "protocol/motion/limits.hpp"

namespace volley::client::c_api {

/// What a C call gives. One that is rejected has changed no state.
struct Outcome {
  volley_result result = VOLLEY_OK;
  const char* why = "";

  [[nodiscard]] bool failed() const { return result != VOLLEY_OK; }
};

/// What must hold of a call, and its outcome otherwise.
struct Requirement {
  bool holds = true;
  const char* otherwise = "";
  volley_result result = VOLLEY_BAD_ARGUMENT;
};

/// Rejects the call for the first of them that does not hold.
[[nodiscard]] inline Outcome check(std::initializer_list<Requirement> all) {
  for (const auto& [holds, otherwise, result] : all) {
    if (!holds) return {result, otherwise};
  }
  return {};
}

[[nodiscard]] inline Requirement struct_size(std::size_t size, std::size_t alignment = 4) {
  constexpr std::size_t max_struct_bytes = 4096;
  return {size > 0 && size % alignment == 0 && size <= max_struct_bytes,
          "the size must be the sizeof one struct"};
}

/// Copies a caller's struct of `size` bytes. If a newer caller has set a field that this library
/// does not know, that is rejected rather than ignored.
template <class Struct>
[[nodiscard]] Outcome read_struct(const Struct* from, std::size_t size, Struct& copy) {
  const Outcome readable =
      check({struct_size(size, alignof(Struct)), {from != nullptr, "the struct is null"}});
  if (from == nullptr || readable.failed()) return readable;
  const std::size_t known = std::min(size, sizeof(Struct));
  const auto* bytes = reinterpret_cast<const unsigned char*>(from);
  std::memcpy(&copy, bytes, known);
  return check(
      {{std::all_of(bytes + known, bytes + size, [](unsigned char byte) { return byte == 0; }),
        "the struct sets a field that this version of the library does not have"}});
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
      : items_(items), item_size_(item_size), capacity_(capacity) {}

  void add(Item item) {
    const std::size_t index = count_++;
    if (index >= capacity_) return;
    if (item_size_ == sizeof(Item)) {
      items_[index] = item;
    } else {
      write_struct(item, reinterpret_cast<std::byte*>(items_) + index * item_size_, item_size_);
    }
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
