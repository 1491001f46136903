#include "server/pool/slot_table.hpp"

#include <algorithm>
#include <bit>

namespace volley::pool {

SlotIndex SlotTable::create() {
  for (;; ++first_open_page_) {
    if (first_open_page_ == pages_.size()) pages_.emplace_back();
    auto& page = pages_[first_open_page_];
    if (!page) page = std::make_unique<Page>();
    if (has_side_storage_ && !page->side_cells) page->side_cells = std::make_unique<SideCells>();
    const auto free_slot = static_cast<SlotIndex>(std::countr_one(page->in_use));
    if (free_slot == page_slots) continue;
    page->in_use |= 1U << free_slot;
    return static_cast<SlotIndex>(first_open_page_) * page_slots + free_slot;
  }
}

void SlotTable::discard(SlotIndex index) {
  auto& page = pages_[index / page_slots];
  page->slots[index % page_slots] = {};
  page->in_use &= ~(1U << index % page_slots);
  if (page->in_use == 0) page.reset();
  first_open_page_ = std::min<std::size_t>(first_open_page_, index / page_slots);
}

SlotTable::SideCell& SlotTable::side_storage(SlotIndex index) {
  std::unique_ptr<SideCells>& side_cells = pages_[index / page_slots]->side_cells;
  if (!side_cells) side_cells = std::make_unique<SideCells>();
  return (*side_cells)[index % page_slots];
}

std::size_t SlotTable::storage_bytes() const {
  std::size_t bytes = pages_.capacity() * sizeof(void*);
  for (const auto& page : pages_) {
    if (page) bytes += sizeof(Page) + (page->side_cells ? sizeof(SideCells) : 0);
  }
  return bytes;
}

}  // namespace volley::pool
