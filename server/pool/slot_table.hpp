// Handles, and the table that leads from a handle to a row of a pool's columns.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace volley::pool {

using Row = std::uint32_t;
using SlotIndex = std::uint32_t;

/// Refers to one life of one slot. A generation of 0 is the null handle.
struct Handle {
  SlotIndex slot = 0;
  std::uint32_t generation = 0;

  friend bool operator==(Handle, Handle) = default;
};

struct Slot {
  static constexpr Row not_active = UINT32_MAX;

  std::uint32_t generation = 0;
  Row row = not_active;
};

/// Slots lie in pages, and a page is freed with its last slot.
class SlotTable {
 public:
  [[nodiscard]] SlotIndex create();
  void discard(SlotIndex index);

  [[nodiscard]] Slot& operator[](SlotIndex index) {
    return pages_[index / page_slots]->slots[index % page_slots];
  }
  [[nodiscard]] const Slot& operator[](SlotIndex index) const {
    return pages_[index / page_slots]->slots[index % page_slots];
  }

  /// Nothing once the handle's life has ended, whatever has become of its slot.
  [[nodiscard]] std::optional<Row> find(Handle handle) const {
    const std::size_t page = handle.slot / page_slots;
    if (page >= pages_.size() || !pages_[page]) return std::nullopt;
    const Slot& slot = (*this)[handle.slot];
    if (slot.generation != handle.generation || slot.row == Slot::not_active) return std::nullopt;
    return slot.row;
  }

  [[nodiscard]] std::size_t storage_bytes() const;

 private:
  static constexpr SlotIndex page_slots = 32;

  struct Page {
    std::array<Slot, page_slots> slots;
    std::uint32_t in_use = 0;  // One bit for each slot.
  };

  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t first_open_page_ = 0;  // The pages before it are full.
};

}  // namespace volley::pool
