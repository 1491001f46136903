// The views of a room's clients, indexed by a set of seats for each column and row of a grid, so
// that finding who sees an area takes four look-ups.
#pragma once

#include "protocol/motion/cells.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::replication {

class Views {
 public:
  /// By column or row: `started` has the views that start there or before, and `unended` those that
  /// end there or after.
  struct Axis {
    std::vector<sim::SeatSet> started;
    std::vector<sim::SeatSet> unended;

    [[nodiscard]] sim::SeatSet overlapping(std::int32_t first, std::int32_t last) const {
      return started[last] & unended[first];
    }
  };

  struct View {
    Seat seat = 0;
    CellRange cells;
  };

  explicit Views(Vec arena_size);

  void clear();
  void add(Seat seat, const Box& view);
  /// Call after the last `add`.
  void finish();

  /// Returns the clients whose view overlaps the area, or comes within a cell of it.
  [[nodiscard]] sim::SeatSet of(const Box& area) const {
    const CellRange cells = layout_.cells_in(area);
    return across_.overlapping(cells.left, cells.right) &
           down_.overlapping(cells.top, cells.bottom);
  }

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  [[nodiscard]] std::span<const View> all() const { return all_; }
  [[nodiscard]] Seat highest_seat() const { return highest_seat_; }
  [[nodiscard]] const Axis& across() const { return across_; }
  [[nodiscard]] const Axis& down() const { return down_; }

 private:
  CellLayout layout_;
  std::vector<View> all_;
  Seat highest_seat_ = 0;
  Axis across_;
  Axis down_;
};

}  // namespace volley::replication
