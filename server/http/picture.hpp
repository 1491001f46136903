// GET /v1/picture: a room's sketch as JSON.
#pragma once

#include "server/host/sketch.hpp"
#include "server/http/message.hpp"

namespace volley::http {

[[nodiscard]] Response picture(const host::Sketch& sketch);

}  // namespace volley::http
