#include "server/http/picture.hpp"

#include <boost/json/value.hpp>

namespace volley::http {
namespace {

std::int32_t units_in(Fixed length) { return (length.raw + Fixed::one / 2) / Fixed::one; }

boost::json::array rows_of(const std::vector<host::RoomPicture::Mark>& marks) {
  boost::json::array rows;
  rows.reserve(marks.size());
  for (const auto& [position, radius, seat, aim] : marks) {
    rows.push_back({units_in(position.x), units_in(position.y), units_in(radius),
                    seat == no_seat ? -1 : int{seat}, aim.raw * 360 / 65536});
  }
  return rows;
}

boost::json::array rows_of(std::span<const Box> boxes) {
  boost::json::array rows;
  for (const auto& [low, high] : boxes)
    rows.push_back({units_in(low.x), units_in(low.y), units_in(high.x), units_in(high.y)});
  return rows;
}

}  // namespace

Response picture(const host::RoomPicture& room) {
  return json_response(boost::json::object{{"tick", room.tick.value},
                                           {"width", units_in(room.arena.size().x)},
                                           {"height", units_in(room.arena.size().y)},
                                           {"bullet_count", room.bullet_count},
                                           {"walls", rows_of(room.arena.walls())},
                                           {"low_walls", rows_of(room.arena.low_walls())},
                                           {"blockers", rows_of(room.blockers)},
                                           {"players", rows_of(room.players)},
                                           {"enemies", rows_of(room.enemies)},
                                           {"pickups", rows_of(room.pickups)},
                                           {"entities", rows_of(room.entities)},
                                           {"bullets", rows_of(room.bullets)}});
}

}  // namespace volley::http
