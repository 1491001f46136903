// A fixed-capacity list stored inline, so that a pool's row can hold one and still be plain data.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

namespace volley {

template <class Item, std::size_t capacity>
class InlineList {
 public:
  [[nodiscard]] Item* begin() { return items_.data(); }
  [[nodiscard]] Item* end() { return begin() + size_; }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return begin() + size_; }
  [[nodiscard]] const Item& operator[](std::size_t at) const { return items_[at]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool full() const { return size_ == capacity; }

  void push_back(const Item& item) {
    assert(!full());
    items_[size_++] = item;
  }

  /// Returns true if any item was removed.
  template <class Predicate>
  bool erase_if(Predicate goes) {
    const std::uint8_t before = size_;
    size_ = static_cast<std::uint8_t>(std::remove_if(begin(), end(), goes) - begin());
    return size_ != before;
  }

 private:
  std::uint8_t size_ = 0;
  std::array<Item, capacity> items_{};
};

}  // namespace volley
