// The one pool mechanism: dense columns in blocks, recycled slots, handles, and counters.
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
/// The active rows come first. The parked slots follow, most recently parked first, so the row
/// just past the active ones is the top of the recycle bin.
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

  /// One row, for code that reads several of its columns. It is good until the next release.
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

  /// Starts a life. It takes a value for every column, so nothing can be left from the last one.
  Taken take(Cap cap, const typename Columns::Type&... values) {
    if (const auto refusal = caps_.check(cap, stats_.active, group_)) {
      ++stats_.refusals[static_cast<std::size_t>(*refusal)];
      return {.refusal = refusal};
    }
    if (stats_.parked == 0) create();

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

  /// Gives an active life some more state, which stays in one place until that life ends.
  template <class Value>
  Value* side_storage(Handle handle, const Value& value) {
    static_assert(sizeof(Value) <= sizeof(SlotTable::SideCell));
    static_assert(std::is_trivially_destructible_v<Value>);
    return new (&slots_.side_storage(handle.slot)) Value(value);
  }

  /// Ends a life, and moves the last active row into its place. False if it had ended already.
  bool release(Handle handle) {
    const std::optional<Row> row = find(handle);
    if (row) release(cursor(*row));
    return row.has_value();
  }

  /// The same for a row that is active.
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

  /// Makes slots until `total` are active or parked, within the cap and the bin.
  void prewarm(std::uint32_t total) {
    for (total = caps_.prewarm_total(total, group_); held() < total;) create();
  }

  /// See `Caps::set_max`. What is active stays so.
  void set_max(std::uint32_t max) { caps_.set_max(max); }
  void set_both_caps(std::uint32_t max) { caps_.set_both_caps(max); }
  void set_extra(std::int32_t extra) { caps_.set_extra(extra); }

  /// Counts this many takes as refused, if they would be, without the cost of trying each.
  void refuse(Cap cap, std::uint64_t takes) {
    if (const auto refusal = caps_.check(cap, stats_.active, group_)) {
      stats_.refusals[static_cast<std::size_t>(*refusal)] += takes;
    }
  }

  /// Whether a take would be refused. Asking counts as no refusal.
  [[nodiscard]] bool is_at(Cap cap) const {
    return caps_.check(cap, stats_.active, group_).has_value();
  }

  [[nodiscard]] const Stats& stats() const { return stats_; }
  [[nodiscard]] const Caps& caps() const { return caps_; }
  [[nodiscard]] std::uint32_t peak() const { return peak_; }
  [[nodiscard]] std::size_t storage_bytes() const {
    return blocks_.size() * sizeof(Block) + blocks_.capacity() * sizeof(void*) +
           slots_.storage_bytes();
  }

  /// How many rows are active. A row keeps its meaning only until the next release.
  [[nodiscard]] Row size() const { return static_cast<Row>(stats_.active); }
  [[nodiscard]] std::optional<Row> find(Handle handle) const { return slots_.find(handle); }

  /// Quicker if the life is still in the row where it was last seen.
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

  /// Asks ahead for the lists that lead to the rows and the slots.
  void prefetch_tables() const {
    prefetch(blocks_.data(), 1);
    slots_.prefetch_pages();
  }
  /// Asks ahead for the row that the next take fills, and the one that a release moves.
  template <class Column>
  void prefetch_top() {
    for (Row row = std::max(size(), 1U) - 1; row <= size() && row < held(); ++row) {
      prefetch(at<Column>(row));
      prefetch(&handle_of(row), 1);
    }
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
};

}  // namespace volley::pool
