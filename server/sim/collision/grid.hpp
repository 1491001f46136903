// A spatial grid of numbered things, filled anew in each tick.
#pragma once

#include <vector>

#include "protocol/motion/allegiance.hpp"
#include "protocol/motion/cells.hpp"

namespace volley::sim {

class Grid {
 public:
  using Index = std::uint32_t;

  /// Each cell has a mark of one byte: `no_side` if it is empty, the side of all that is in it, or
  /// `mixed` if that is several sides.
  static constexpr Side mixed = UINT8_MAX;

  /// Returns a mark with one more side in it. It has no branch, since whether a cell is in use yet
  /// cannot be predicted.
  [[nodiscard]] static Side joined(Side mark, Side side) {
    return static_cast<Side>(
        side | mixed * (static_cast<int>(mark != no_side) & static_cast<int>(mark != side)));
  }

  Grid(const CellLayout& layout, std::size_t expected_entries);

  void clear();
  void insert(Index index, const CellRange& cells, Side side);
  /// Marks the cells without listing anything in them, for a thing that another index lists.
  void mark_only(const CellRange& cells, Side side);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  /// The cell past the last is always `mixed`, so a caller can use it to mean "look closer".
  [[nodiscard]] Side mark(std::int32_t cell) const { return marks_[cell]; }
  [[nodiscard]] bool has_others(std::int32_t cell, Side side) const {
    return marks_[cell] != no_side && marks_[cell] != side;
  }

  /// Visits, once each, the index of every thing in the cells that is not of the `skipped` side.
  template <class Visit>
  void for_each_in(const CellRange& cells, Side skipped, Visit visit) const {
    if (entries_.empty()) return;
    layout_.for_each_cell(cells, [&](std::int32_t cell, std::int32_t column, std::int32_t row) {
      for_each_entry(cell, skipped, [&](const Entry& entry) {
        const bool is_first_shared_cell =
            (entry.is_top || row == cells.top) && (entry.is_left || column == cells.left);
        if (is_first_shared_cell) visit(entry.index);
      });
    });
  }

  /// The same for one cell.
  template <class Visit>
  void for_each_at(std::int32_t cell, Side skipped, Visit visit) const {
    if (!entries_.empty())
      for_each_entry(cell, skipped, [&](const Entry& entry) { visit(entry.index); });
  }

  /// For things that have one cell each. Visits their indices until `visit` returns true.
  template <class Visit>
  void visit_until(const CellRange& cells, Visit visit) const {
    for (std::int32_t row = cells.top; row <= cells.bottom && !entries_.empty(); ++row) {
      for (std::int32_t column = cells.left; column <= cells.right; ++column) {
        Link next = heads_[row * layout_.columns + column];
        for (; next != no_link; next = entries_[next - 1].next) {
          if (visit(entries_[next - 1].index)) return;
        }
      }
    }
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

  CellLayout layout_;
  std::vector<Side> marks_;
  std::vector<Link> heads_;  // Empty until the first entry.
  std::vector<Entry> entries_;
};

}  // namespace volley::sim
