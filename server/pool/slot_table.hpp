// Handles, and the table that maps a handle to a row of a pool's columns.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/pool/prefetch.hpp"

namespace volley::pool {

using Row = std::uint32_t;
using SlotIndex = std::uint32_t;

/// Refers to one use of a slot, from take to release. A generation of 0 is the null handle.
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

/// Slots are stored in pages, and a page is freed with its last slot.
class SlotTable {
 public:
  /// Side storage: extra state that few of a pool's objects need. It belongs to the slot rather
  /// than the row, so it never moves.
  struct alignas(cache_line_bytes) SideCell {
    std::array<std::byte, 128> bytes;
  };

  /// With `has_side_storage`, side cells are allocated along with the slots, not on first use.
  explicit SlotTable(bool has_side_storage) : has_side_storage_(has_side_storage) {}
  [[nodiscard]] SlotIndex create();
  void discard(SlotIndex index);

  [[nodiscard]] Slot& operator[](SlotIndex index) {
    return pages_[index / page_slots]->slots[index % page_slots];
  }
  [[nodiscard]] const Slot& operator[](SlotIndex index) const {
    return pages_[index / page_slots]->slots[index % page_slots];
  }

  [[nodiscard]] SideCell& side_storage(SlotIndex index);

  /// Returns the handle's row, or `nullopt` if the handle is stale, even if its slot has been
  /// reused or discarded.
  [[nodiscard]] std::optional<Row> find(Handle handle) const {
    const std::size_t page = handle.slot / page_slots;
    if (page >= pages_.size() || !pages_[page]) return std::nullopt;
    const Slot& slot = (*this)[handle.slot];
    if (slot.generation != handle.generation || slot.row == Slot::not_active) return std::nullopt;
    return slot.row;
  }

  void prefetch_pages() const { prefetch(pages_.data(), 1); }
  [[nodiscard]] std::size_t storage_bytes() const;

 private:
  static constexpr SlotIndex page_slots = 32;

  using SideCells = std::array<SideCell, page_slots>;

  struct Page {
    std::array<Slot, page_slots> slots;
    std::uint32_t in_use = 0;  // One bit for each slot.
    std::unique_ptr<SideCells> side_cells;
  };

  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t first_open_page_ = 0;  // The pages before it are full.
  bool has_side_storage_;
};

}  // namespace volley::pool
