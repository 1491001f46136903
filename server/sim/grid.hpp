// A spatial grid of the targets that a bullet in each cell could touch.
#pragma once

#include <algorithm>
#include <vector>

#include "server/sim/game.hpp"

namespace volley::sim {

/// Maps points to cells. Points outside the arena get the nearest cell.
struct CellLayout {
  int shift = 0;
  std::int32_t columns = 0;
  std::int32_t rows = 0;

  [[nodiscard]] std::int32_t column_of(Fixed x) const {
    return std::min(std::max(x.raw >> shift, 0), columns - 1);
  }
  [[nodiscard]] std::int32_t row_of(Fixed y) const {
    return std::min(std::max(y.raw >> shift, 0), rows - 1);
  }
  /// One past the real cells. Sending a bullet there forces a close look at it.
  [[nodiscard]] std::int32_t busy_cell() const { return columns * rows; }
};

/// Targets are entered with a margin of a bullet's radius and half its step. So for most bullets,
/// the one cell that holds the middle of the step lists everything that the step can touch.
class Grid {
 public:
  /// A cell in one byte: empty, the one seat that is there, or crowded.
  using Mark = std::uint8_t;
  static constexpr Mark empty = 0;
  static constexpr Mark crowded = UINT8_MAX;
  [[nodiscard]] static Mark mark_of(Seat seat) { return static_cast<Mark>(seat + 1); }

  explicit Grid(const Game& game);

  void clear();
  /// Enters a player who came to `body.position` in this tick.
  void insert(Seat seat, const Body& body);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  [[nodiscard]] Mark mark(std::int32_t cell) const { return marks_[cell]; }
  /// A bullet that moves further than this along an axis needs more than one cell.
  [[nodiscard]] Fixed covered_step() const { return covered_step_; }

  /// Visits, once each, the seats that a bullet may have touched on its way to `end`.
  template <class Visit>
  void for_each_near(Vec end, Vec step, Visit visit) const {
    const Cells cells = cells_of_step(end, step);
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row) {
      for (std::int32_t column = cells.left; column <= cells.right; ++column) {
        for (Link link = heads_[row * layout_.columns + column]; link != no_link;) {
          const Entry& entry = entries_[link - 1];
          const bool is_first_shared_cell =
              (entry.is_top || row == cells.top) && (entry.is_left || column == cells.left);
          if (is_first_shared_cell) visit(entry.seat);
          link = entry.next;
        }
      }
    }
  }

 private:
  using Link = std::uint16_t;  // An index into `entries_`, plus one.
  static constexpr Link no_link = 0;

  struct Entry {
    std::int32_t cell = 0;
    Link next = no_link;
    Seat seat = 0;
    bool is_top = false;
    bool is_left = false;
  };

  struct Cells {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
  };

  [[nodiscard]] Cells cells_around(Vec centre, Vec extent) const;
  [[nodiscard]] Cells cells_of_step(Vec end, Vec step) const;

  Fixed covered_step_;
  Fixed margin_;
  CellLayout layout_;
  std::vector<Mark> marks_;
  std::vector<Link> heads_;
  std::vector<Entry> entries_;
};

}  // namespace volley::sim
