// GET /v1/picture: the positions of everything in a room, as JSON.
#pragma once

#include "server/host/reports/room_picture.hpp"
#include "server/http/message.hpp"

namespace volley::http {

[[nodiscard]] Response picture(const host::RoomPicture& room);

}  // namespace volley::http
