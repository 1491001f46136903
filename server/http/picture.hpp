// GET /v1/picture: a room's sketch as JSON.
#pragma once

#include "server/host/reports/room_picture.hpp"
#include "server/http/message.hpp"

namespace volley::http {

[[nodiscard]] Response picture(const host::RoomPicture& room_picture);

}  // namespace volley::http
