// A spatial grid of numbered things, filled anew in each tick.
#pragma once

#include <vector>

#include "protocol/motion/cells.hpp"
#include "server/sim/allegiance.hpp"

namespace volley::sim {

class Grid {
 public:
  using Index = std::uint32_t;

  /// A cell's mark is `no_side` if it is empty, the one side that is there, or this.
  static constexpr Side mixed = UINT8_MAX;

  Grid(const CellLayout& layout, std::size_t expected_entries);

  void clear();
  void insert(Index index, const Box& area, Side side);
  void insert(Index index, Vec point, Side side) {
    link(layout_.cell_of(point), {.index = index, .side = side, .is_top = true, .is_left = true});
  }

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  /// The cell past the last is always mixed.
  [[nodiscard]] Side mark(std::int32_t cell) const { return marks_[cell]; }
  [[nodiscard]] bool has_others(std::int32_t cell, Side side) const {
    return marks_[cell] != no_side && marks_[cell] != side;
  }

  [[gnu::always_inline]] void prefetch(Vec point) const {
    const std::int32_t cell = layout_.cell_of(point);
    __builtin_prefetch(&marks_[cell]);
    __builtin_prefetch(&heads_[cell]);
  }

  /// Visits, once each, what is in the cells and not of the side.
  template <class Visit>
  void for_each_in(const CellRange& cells, Side skipped, Visit visit) const {
    layout_.for_each_cell(cells, [&](std::int32_t cell, std::int32_t column, std::int32_t row) {
      for_each_entry(cell, skipped, [&](const Entry& entry) {
        const bool is_first_shared_cell =
            (entry.is_top || row == cells.top) && (entry.is_left || column == cells.left);
        if (is_first_shared_cell) visit(entry.index);
      });
    });
  }

  /// The same for the one cell that holds the point.
  template <class Visit>
  void for_each_at(Vec point, Side skipped, Visit visit) const {
    for_each_entry(layout_.cell_of(point), skipped,
                   [&](const Entry& entry) { visit(entry.index); });
  }

 private:
  using Link = std::uint32_t;  // An index into `entries_`, plus one.
  static constexpr Link no_link = 0;

  struct Entry {
    std::int32_t cell = 0;
    Link next = no_link;
    Index index = 0;
    Side side = no_side;
    bool is_top = false;
    bool is_left = false;
  };

  template <class Visit>
  void for_each_entry(std::int32_t cell, Side skipped, Visit visit) const {
    if (!has_others(cell, skipped)) return;
    for (Link next = heads_[cell]; next != no_link; next = entries_[next - 1].next) {
      if (const Entry& entry = entries_[next - 1]; entry.side != skipped) visit(entry);
    }
  }

  void link(std::int32_t cell, Entry entry) {
    const Side mark = marks_[cell];
    entry.cell = cell;
    // Without branches: whether a cell is in use yet cannot be predicted.
    entry.next = heads_[cell] * static_cast<Link>(mark != no_side);
    entries_.push_back(entry);
    heads_[cell] = static_cast<Link>(entries_.size());
    marks_[cell] = static_cast<Side>(entry.side | mixed * (static_cast<int>(mark != no_side) &
                                                           static_cast<int>(mark != entry.side)));
  }

  CellLayout layout_;
  std::vector<Side> marks_;
  std::vector<Link> heads_;  // Meaningful only where there is a mark.
  std::vector<Entry> entries_;
};

}  // namespace volley::sim
