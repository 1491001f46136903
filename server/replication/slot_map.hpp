// A value beside each slot of each of several pools, which holds for one life of that slot.
#pragma once

#include <vector>

#include "server/pool/slot_table.hpp"

namespace volley::replication {

/// `Entry` has a member `generation`.
template <class Entry>
class SlotMap {
 public:
  /// A pool must be reserved for before it is used, even if with 0 slots.
  void reserve(std::size_t pool_index, std::size_t slots) {
    if (pool_index >= pools_.size()) pools_.resize(pool_index + 1);
    pools_[pool_index].reserve(slots);
  }

  /// Returns null for a life that has had no entry, or whose slot has a later life's.
  [[nodiscard]] Entry* find(std::size_t pool_index, pool::Handle handle) {
    return find_in(pools_[pool_index], handle);
  }
  [[nodiscard]] const Entry* find(std::size_t pool_index, pool::Handle handle) const {
    return find_in(pools_[pool_index], handle);
  }

  /// Returns the life's entry, which is blank the first time.
  Entry& open(std::size_t pool_index, pool::Handle handle) {
    std::vector<Entry>& entries = pools_[pool_index];
    if (handle.slot >= entries.size()) entries.resize(handle.slot + 1);
    Entry& entry = entries[handle.slot];
    if (entry.generation != handle.generation) entry = {.generation = handle.generation};
    return entry;
  }

  /// Visits the entries of ended lives too.
  template <class Visit>
  void for_each(Visit visit) {
    for (std::vector<Entry>& entries : pools_) {
      for (Entry& entry : entries) visit(entry);
    }
  }

  [[nodiscard]] const Entry* slot(std::size_t pool_index, pool::Handle handle) const {
    return handle.slot < pools_[pool_index].size() ? &pools_[pool_index][handle.slot] : nullptr;
  }

 private:
  template <class Entries>
  [[nodiscard]] static auto* find_in(Entries& entries, pool::Handle handle) {
    auto* entry = handle.slot < entries.size() ? &entries[handle.slot] : nullptr;
    return entry != nullptr && entry->generation == handle.generation ? entry : nullptr;
  }

  std::vector<std::vector<Entry>> pools_;
};

}  // namespace volley::replication
