#include "server/pool/slot_table.hpp"

#include <algorithm>
#include <bit>

namespace volley::pool {

SlotIndex SlotTable::create() {
  for (;; ++first_open_page_) {
    if (first_open_page_ == pages_.size()) pages_.emplace_back();
    auto& page = pages_[first_open_page_];
    if (!page) page = std::make_unique<Page>();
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

std::size_t SlotTable::storage_bytes() const {
  const auto held = std::ranges::count_if(pages_, [](const auto& page) { return page != nullptr; });
  return static_cast<std::size_t>(held) * sizeof(Page) + pages_.capacity() * sizeof(void*);
}

}  // namespace volley::pool
