// GET /v1/stats: every room, session and pool of a report, as JSON.
#pragma once

#include "server/host/report.hpp"
#include "server/http/message.hpp"
#include "server/sim/game.hpp"

namespace volley::http {

[[nodiscard]] Response stats(const sim::Game& game, const host::Report& report);

}  // namespace volley::http
