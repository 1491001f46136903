// A table sorted by id, for ids that wrap and that mostly arrive in order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace volley::client {

template <class Id, class Thing>
class IdTable {
 public:
  struct Entry {
    std::int64_t key = 0;  // The id, unwrapped to 64 bits.
    Thing thing;
  };

  /// Returns null if the id is absent. Entries added since the last `merge` are not found.
  [[nodiscard]] Thing* find(Id id) { return find_in(entries_, key_of(id)); }
  [[nodiscard]] const Thing* find(Id id) const { return find_in(entries_, key_of(id)); }

  void add(Id id, const Thing& thing) {
    latest_key_ = key_of(id);
    arrivals_.push_back({*latest_key_, thing});
  }

  /// Merges the added entries into the table. It works from the back, so that the usual arrivals,
  /// which are the newest, move no other entries.
  void merge() {
    std::ranges::sort(arrivals_, {}, &Entry::key);
    std::size_t old = entries_.size();
    entries_.resize(old + arrivals_.size());
    while (!arrivals_.empty()) {
      Entry& place = entries_[old + arrivals_.size() - 1];
      if (old > 0 && entries_[old - 1].key > arrivals_.back().key) {
        place = entries_[--old];
      } else {
        place = arrivals_.back();
        arrivals_.pop_back();
      }
    }
  }

  /// Erases the entries that match, but only once the table has grown enough to justify a pass.
  template <class Predicate>
  void sweep(Predicate is_needless) {
    if (entries_.size() < sweep_at_) return;
    std::erase_if(entries_, [&](const Entry& entry) { return is_needless(entry.thing); });
    sweep_at_ = entries_.size() + entries_.size() / 4 + 32;
  }

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  [[nodiscard]] std::int64_t key_of(Id id) const {
    const std::int64_t near = latest_key_.value_or(id.value);
    return near + (id - Id{static_cast<std::uint32_t>(near)});
  }

  template <class Entries>
  [[nodiscard]] static auto find_in(Entries& entries, std::int64_t key)
      -> decltype(&entries[0].thing) {
    if (entries.empty() || key > entries.back().key) return nullptr;
    const auto entry = std::ranges::lower_bound(entries, key, {}, &Entry::key);
    return entry->key == key ? &entry->thing : nullptr;
  }

  std::vector<Entry> entries_;  // By key.
  std::vector<Entry> arrivals_;
  std::optional<std::int64_t> latest_key_;
  std::size_t sweep_at_ = 0;
};

}  // namespace volley::client
