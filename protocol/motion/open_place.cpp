#include "protocol/motion/open_place.hpp"

namespace volley {
namespace {

constexpr Fixed first_reach = Fixed::units(32);
// Bounds the time for a body that fits nowhere in a maze.
constexpr int max_wall_look_ups = 4096;

// The nearest open place is level with the wanted one or against a wall's side, along each axis.
class OpenPlaceSearch {
 public:
  OpenPlaceSearch(const Arena& arena, Vec wanted, Fixed radius)
      : arena_(arena), wanted_(wanted), half_(arena.up_to_lattice(radius + Fixed{1})) {}

  std::optional<Vec> run() {
    const Fixed longest = arena_.size().x + arena_.size().y;
    for (Fixed reach = first_reach; !best_ && reach < longest * 2; reach = reach * 2) {
      least_ = squared(reach) + 1;
      for (const Fixed x : columns_within(reach)) {
        search_column(x, &Box::low, Fixed{} - half_);
        search_column(x, &Box::high, half_);
      }
    }
    return best_;
  }

 private:
  // Returns the nearest first.
  [[nodiscard]] std::vector<Fixed> columns_within(Fixed reach) const {
    if (look_ups_ >= max_wall_look_ups) return {};
    std::vector<Fixed> columns{std::max(std::min(wanted_.x, arena_.size().x - half_), half_)};
    arena_.for_each_wall_in(Box::around(wanted_, wanted_, reach + half_), [&](const Box& wall) {
      columns.insert(columns.end(), {wall.low.x - half_, wall.high.x + half_});
    });
    std::ranges::sort(columns, {}, [&](Fixed x) { return std::pair(magnitude(x - wanted_.x), x); });
    columns.erase(std::ranges::unique(columns).begin(), columns.end());
    return columns;
  }

  // Goes up or down the column, to that side of each wall in turn.
  void search_column(Fixed x, Vec Box::* side, Fixed clearance) {
    Vec place{x, std::max(std::min(wanted_.y, arena_.size().y - half_), half_)};
    while (dot(place - wanted_, place - wanted_) < least_ && look_ups_++ < max_wall_look_ups) {
      const Box body = arena_.footprint(place, half_);
      if (!arena_.bounds().holds(body)) return;
      const Vec tried = place;
      arena_.for_each_wall_in(body, [&](const Box& wall) { place.y = (wall.*side).y + clearance; });
      if (place != tried) continue;
      best_ = place;
      least_ = dot(place - wanted_, place - wanted_);
    }
  }

  const Arena& arena_;
  Vec wanted_;
  Fixed half_;  // Of the body's side, with a gap so that it touches no wall.
  std::optional<Vec> best_;
  std::int64_t least_ = 0;  // The square of the distance to beat.
  int look_ups_ = 0;
};

}  // namespace

std::optional<Vec> nearest_open_place(const Arena& arena, Vec wanted, Fixed radius) {
  bool is_open = true;
  arena.for_each_wall_in(
      radius > Fixed{} ? arena.footprint(wanted, radius) : Box::around(wanted, wanted),
      [&](const Box& /*wall*/) { is_open = false; });
  return is_open ? wanted : OpenPlaceSearch(arena, wanted, radius).run();
}

}  // namespace volley
