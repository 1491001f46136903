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
  [[nodiscard]] Thing* find(Id id) {
    const std::optional<std::size_t> index = index_of(id);
    if (!index) return nullptr;
    changed_[*index] = 1;
    return &entries_[*index].thing;
  }
  [[nodiscard]] const Thing* find(Id id) const {
    const std::optional<std::size_t> index = index_of(id);
    return index ? &entries_[*index].thing : nullptr;
  }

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
    changed_.resize(old);
    changed_.resize(entries_.size(), 1);
  }

  /// Erases the entries that match, but only once the table has grown enough to justify a pass.
  template <class Predicate>
  void sweep(Predicate is_needless) {
    if (entries_.size() < sweep_at_) return;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      if (is_needless(entries_[index].thing)) continue;
      changed_[kept] = changed_[index];
      if (kept != index) entries_[kept] = std::move(entries_[index]);
      ++kept;
    }
    entries_.resize(kept);
    changed_.resize(kept);
    ++sweeps_;
    sweep_at_ = entries_.size() + entries_.size() / 4 + 32;
  }

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  /// For each entry, 1 if it may have changed, or a merge has moved it. A reader that keeps a copy
  /// of the entries clears these, so there can be only one.
  [[nodiscard]] std::span<std::uint8_t> changed() const { return changed_; }
  [[nodiscard]] std::uint32_t sweeps() const { return sweeps_; }

 private:
  [[nodiscard]] std::int64_t key_of(Id id) const {
    const std::int64_t near = latest_key_.value_or(id.value);
    return near + (id - Id{static_cast<std::uint32_t>(near)});
  }

  [[nodiscard]] std::optional<std::size_t> index_of(Id id) const {
    const std::int64_t key = key_of(id);
    if (entries_.empty() || key > entries_.back().key) return std::nullopt;
    const auto entry = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    if (entry->key != key) return std::nullopt;
    return entry - entries_.begin();
  }

  std::vector<Entry> entries_;  // By key.
  mutable std::vector<std::uint8_t> changed_;
  std::vector<Entry> arrivals_;
  std::optional<std::int64_t> latest_key_;
  std::size_t sweep_at_ = 0;
  std::uint32_t sweeps_ = 0;
};

}  // namespace volley::client
