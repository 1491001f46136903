// A spatial grid of the centres of targets. Each cell's entries lie together, so that a search of a
// crowd reads few cache lines.
#pragma once

#include <span>
#include <vector>

#include "protocol/motion/allegiance.hpp"
#include "protocol/motion/cells.hpp"

namespace volley::sim {

struct Target;

class PointGrid {
 public:
  struct Entry {
    Vec position;
    std::uint32_t index = 0;
    Side side = no_side;
  };

  PointGrid(const CellLayout& layout, std::size_t expected_entries);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }

  /// Replaces the entries with these targets, the first of which has that index. Returns their
  /// largest radius.
  Fixed fill(std::span<const Target> targets, std::uint32_t first_index);

  /// Visits the entries row by row, and in a cell from the highest index down, until `visit`
  /// returns true.
  template <class Visit>
  void visit_until(const CellRange& range, Visit visit) const {
    for (std::int32_t row = range.top; row <= range.bottom; ++row) {
      for (std::int32_t column = range.left; column <= range.right; ++column) {
        const auto [first, count] = cells_[row * layout_.columns + column];
        for (const Entry& entry : std::span(entries_).subspan(first, count)) {
          if (visit(entry)) return;
        }
      }
    }
  }

  /// Visits those that are not of the `skipped` side, in the same order.
  template <class Visit>
  void for_each_in(const CellRange& range, Side skipped, Visit visit) const {
    visit_until(range, [&](const Entry& entry) {
      if (entry.side != skipped) visit(entry);
      return false;
    });
  }

 private:
  struct Cell {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  CellLayout layout_;
  std::vector<Cell> cells_;
  std::vector<std::int32_t> used_;
  std::vector<Entry> entries_;
  std::vector<std::int32_t> cell_of_;  // By target, during `fill`.
};

}  // namespace volley::sim
