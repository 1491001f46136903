// The object pool that every kind of object uses: dense columns in blocks, recycled slots,
// generational handles, and counters. A "life" is one use of a slot, from `take` to `release`.
#pragma once

#include <algorithm>
#include <tuple>

#include "server/pool/caps.hpp"
#include "server/pool/slot_table.hpp"

namespace volley::pool {

constexpr Row block_rows = 32;

struct Taken {
  Handle handle;  // Null if refused.
  std::optional<Refusal> refusal;
};

/// Each of `Columns` is a tag with a member `Type`.
///
/// The active rows come first. The parked (free) slots follow, most recently parked first, so the
/// row just past the active ones is the next to be reused.
template <class... Columns>
class Pool {
 public:
  class alignas(64) Block {
   public:
    template <class Column>
    [[nodiscard]] auto& column() {
      return std::get<Cells<Column>>(columns_).values;
    }
    [[nodiscard]] const std::array<Handle, block_rows>& handles() const { return handles_; }

   private:
    friend Pool;

    template <class Column>
    struct Cells {
      alignas(cache_line_bytes) std::array<typename Column::Type, block_rows> values{};
    };

    std::tuple<Cells<Columns>...> columns_;
    std::array<Handle, block_rows> handles_{};
  };

  /// One row, for code that reads several of its columns. Valid until the next release.
  class Cursor {
   public:
    Cursor() = default;
    Cursor(Block& block, Row row) : block_(&block), row_(row) {}

    template <class Column>
    [[nodiscard]] typename Column::Type& at() const {
      return block_->template column<Column>()[row_ % block_rows];
    }
    [[nodiscard]] Row row() const { return row_; }
    [[nodiscard]] const Handle& handle() const { return block_->handles_[row_ % block_rows]; }

   private:
    Block* block_ = nullptr;
    Row row_ = 0;
  };

  /// See `SlotTable` for `has_side_storage`.
  Pool(const Limits& limits, Group& group, bool has_side_storage = false)
      : slots_(has_side_storage), caps_(limits), group_(group) {
    prewarm(limits.prewarm);
  }
  ~Pool() { group_.active -= size(); }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Takes a slot, unless a cap refuses it. Every column must be given a value, so no state is left
  /// from the slot's previous life.
  Taken take(Cap cap, const typename Columns::Type&... values) {
    if (const auto refusal = caps_.check(cap, stats_.active, group_)) {
      ++stats_.refusals[static_cast<std::size_t>(*refusal)];
      return {.refusal = refusal};
    }
    if (stats_.parked == 0) {
      ++misses_;
      create();
    }

    const Row row = size();
    const Cursor fresh = cursor(row);
    ((fresh.template at<Columns>() = values), ...);
    Handle& handle = handle_of(row);
    if (handle.generation != 0) ++stats_.reused;
    if (++group_.last_generation == 0) ++group_.last_generation;
    handle.generation = group_.last_generation;
    slots_[handle.slot] = {.generation = handle.generation, .row = row};

    --stats_.parked;
    ++stats_.active;
    ++stats_.taken;
    ++group_.active;
    peak_ = std::max(peak_, size());
    return {.handle = handle};
  }

  /// Stores extra state for an active object, at an address that is stable until its release.
  template <class Value>
  Value* side_storage(Handle handle, const Value& value) {
    static_assert(sizeof(Value) <= sizeof(SlotTable::SideCell));
    static_assert(std::is_trivially_destructible_v<Value>);
    return new (&slots_.side_storage(handle.slot)) Value(value);
  }

  /// Releases an object, and moves the last active row into its place. Returns false if the handle
  /// is stale.
  bool release(Handle handle) {
    const std::optional<Row> row = find(handle);
    if (row) release(cursor(*row));
    return row.has_value();
  }

  /// Releases the object in an active row.
  void release(Cursor gap) {
    const Row last = size() - 1;
    const Cursor moved = cursor(last);
    ((gap.template at<Columns>() = moved.template at<Columns>()), ...);
    slots_[moved.handle().slot].row = gap.row();
    slots_[gap.handle().slot].row = Slot::not_active;
    std::swap(handle_of(gap.row()), handle_of(last));

    --stats_.active;
    ++stats_.parked;
    ++stats_.released;
    --group_.active;
    if (stats_.parked > caps_.recycle_bin()) discard_coldest();
  }

  /// Creates slots until `total` are active or parked, within the caps and the recycle bin's size.
  void prewarm(std::uint32_t total) {
    for (total = caps_.prewarm_total(total, group_); held() < total;) create();
  }

  /// See `Caps::set_max`. Active objects stay active.
  void set_max(std::uint32_t max) { caps_.set_max(max); }
  void set_both_caps(std::uint32_t max) { caps_.set_both_caps(max); }
  void set_extra(std::int32_t extra) { caps_.set_extra(extra); }

  /// If the pool is at the cap, counts `takes` refusals without the cost of trying each take.
  void refuse(Cap cap, std::uint64_t takes) {
    if (const auto refusal = caps_.check(cap, stats_.active, group_)) {
      stats_.refusals[static_cast<std::size_t>(*refusal)] += takes;
    }
  }

  /// Whether a take would be refused. This does not count as a refusal.
  [[nodiscard]] bool is_at(Cap cap) const {
    return caps_.check(cap, stats_.active, group_).has_value();
  }

  [[nodiscard]] const Stats& stats() const { return stats_; }
  [[nodiscard]] const Caps& caps() const { return caps_; }
  [[nodiscard]] std::uint32_t peak() const { return peak_; }
  [[nodiscard]] Reading reading() const {
    return {stats_, misses_, peak_, caps_.hard_cap(), caps_.soft_cap(), caps_.has_set_max()};
  }
  [[nodiscard]] std::size_t storage_bytes() const {
    return blocks_.size() * sizeof(Block) + blocks_.capacity() * sizeof(void*) +
           slots_.storage_bytes();
  }

  /// The number of active rows. Row numbers are valid only until the next release.
  [[nodiscard]] Row size() const { return static_cast<Row>(stats_.active); }
  [[nodiscard]] std::optional<Row> find(Handle handle) const { return slots_.find(handle); }

  /// Like `find`, but faster if the object is still in the row `last_seen`.
  [[nodiscard]] std::optional<Row> find(Handle handle, Row last_seen) const {
    return last_seen < size() && handle_at(last_seen) == handle ? last_seen : find(handle);
  }

  [[nodiscard]] Handle handle_at(Row row) const {
    return blocks_[row / block_rows]->handles_[row % block_rows];
  }
  [[nodiscard]] Cursor cursor(Row row) { return {block_of(row), row}; }

  template <class Column>
  [[nodiscard]] typename Column::Type& at(Row row) {
    return block_of(row).template column<Column>()[row % block_rows];
  }
  template <class Column>
  [[nodiscard]] const typename Column::Type& at(Row row) const {
    return blocks_[row / block_rows]->template column<Column>()[row % block_rows];
  }

  /// Prefetches the lists that lead to the rows and the slots.
  void prefetch_tables() const {
    prefetch(blocks_.data(), 1);
    slots_.prefetch_pages();
  }

  /// For loops over whole columns. Rows past `size()` hold leftovers and may be overwritten.
  [[nodiscard]] Block& block_of(Row row) { return *blocks_[row / block_rows]; }

 private:
  [[nodiscard]] Row held() const { return static_cast<Row>(stats_.active + stats_.parked); }
  // A parked slot keeps the generation of its latest life, or 0 if it has had none.
  [[nodiscard]] Handle& handle_of(Row row) { return block_of(row).handles_[row % block_rows]; }

  void create() {
    if (held() % block_rows == 0) blocks_.push_back(std::make_unique<Block>());
    handle_of(held()) = {.slot = slots_.create()};
    ++stats_.parked;
    ++stats_.created;
  }

  void discard_coldest() {
    --stats_.parked;
    ++stats_.discarded;
    slots_.discard(handle_of(held()).slot);
    if (held() % block_rows == 0) blocks_.pop_back();
  }

  Stats stats_;
  std::vector<std::unique_ptr<Block>> blocks_;
  SlotTable slots_;
  Caps caps_;
  Group& group_;
  std::uint32_t peak_ = 0;
  std::uint64_t misses_ = 0;
};

}  // namespace volley::pool
