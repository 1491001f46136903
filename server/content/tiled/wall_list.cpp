#include "server/content/tiled/wall_list.hpp"

#include <tuple>

namespace volley::content::tiled {
namespace {

using Axis = Fixed Vec::*;

// Grows the last wall if the new one continues it.
void append_along(std::vector<Box>& walls, const Box& wall, Axis along, Axis across) {
  Box* last = walls.empty() ? nullptr : &walls.back();
  if (last != nullptr && last->low.*across == wall.low.*across &&
      last->high.*across == wall.high.*across && wall.low.*along >= last->low.*along &&
      wall.low.*along <= last->high.*along) {
    last->high.*along = std::max(last->high.*along, wall.high.*along);
  } else {
    walls.push_back(wall);
  }
}

std::vector<Box> joined_along(std::vector<Box> walls, Axis along, Axis across) {
  std::ranges::sort(walls, {}, [&](const Box& wall) {
    return std::tuple(wall.low.*across, wall.high.*across, wall.low.*along);
  });
  std::vector<Box> fewer;
  for (const Box& wall : walls) append_along(fewer, wall, along, across);
  return fewer;
}

}  // namespace

void WallList::add(const Box& wall) {
  if (!wall.empty() && !has_overflowed()) append_along(walls_, wall, &Vec::x, &Vec::y);
}

std::vector<Box> WallList::joined() && {
  return joined_along(joined_along(std::move(walls_), &Vec::x, &Vec::y), &Vec::y, &Vec::x);
}

}  // namespace volley::content::tiled
