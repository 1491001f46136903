#include "server/pool/slot_table.hpp"

#include <algorithm>
#include <bit>

namespace volley::pool {

SlotIndex SlotTable::create() {
  for (;; ++first_open_page_) {
    if (first_open_page_ == pages_.size()) pages_.emplace_back();
    auto& page = pages_[first_open_page_];
    if (!page) page = std::make_unique<Page>();
    if (has_annexes_ && !page->annexes) page->annexes = std::make_unique<Annexes>();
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

SlotTable::Annex& SlotTable::annex(SlotIndex index) {
  std::unique_ptr<Annexes>& annexes = pages_[index / page_slots]->annexes;
  if (!annexes) annexes = std::make_unique<Annexes>();
  return (*annexes)[index % page_slots];
}

std::size_t SlotTable::storage_bytes() const {
  std::size_t bytes = pages_.capacity() * sizeof(void*);
  for (const auto& page : pages_) {
    if (page) bytes += sizeof(Page) + (page->annexes ? sizeof(Annexes) : 0);
  }
  return bytes;
}

}  // namespace volley::pool
