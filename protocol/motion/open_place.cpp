#include "protocol/motion/open_place.hpp"

namespace volley {
namespace {

constexpr Fixed first_reach = Fixed::units(32);
// Bounds the time for a body that fits nowhere in a maze.
constexpr int max_wall_look_ups = 4096;

// The nearest open place is level with the wanted one or against a wall's side, along each axis.
// `ForEachIn` visits the boxes that are in the way within an area.
template <class ForEachIn>
class OpenPlaceSearch {
 public:
  OpenPlaceSearch(const Arena& arena, ForEachIn for_each_in, Vec wanted, Fixed radius)
      : arena_(arena),
        for_each_in_(for_each_in),
        wanted_(wanted),
        radius_(radius),
        half_(arena.up_to_lattice(radius + Fixed{1})) {}

  std::optional<Vec> run() {
    bool is_open = true;
    for_each_in_(
        radius_ > Fixed{} ? arena_.footprint(wanted_, radius_) : Box::around(wanted_, wanted_),
        [&](const Box& /*wall*/) { is_open = false; });
    if (is_open) return wanted_;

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
    for_each_in_(Box::around(wanted_, wanted_, reach + half_), [&](const Box& wall) {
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
      for_each_in_(body, [&](const Box& wall) { place.y = (wall.*side).y + clearance; });
      if (place != tried) continue;
      best_ = place;
      least_ = dot(place - wanted_, place - wanted_);
    }
  }

  const Arena& arena_;
  ForEachIn for_each_in_;
  Vec wanted_;
  Fixed radius_;
  Fixed half_;  // Of the body's side, with a gap so that it touches no wall.
  std::optional<Vec> best_;
  std::int64_t least_ = 0;  // The square of the distance to beat.
  int look_ups_ = 0;
};

}  // namespace

std::optional<Vec> nearest_open_place(const Obstacles& obstacles, Vec wanted, Fixed radius) {
  const auto boxes = [&](const Box& area, auto visit) { obstacles.for_each_box_in(area, visit); };
  return OpenPlaceSearch(obstacles.arena(), boxes, wanted, radius).run();
}

std::optional<Vec> nearest_open_point(const Arena& arena, Vec wanted) {
  const auto walls = [&](const Box& area, auto visit) { arena.for_each_wall_in(area, visit); };
  return OpenPlaceSearch(arena, walls, wanted, {}).run();
}

}  // namespace volley
