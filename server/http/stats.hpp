// GET /v1/stats and GET /v1/rooms: a survey as JSON.
#pragma once

#include "server/http/message.hpp"
#include "server/http/server_report.hpp"

namespace volley::http {

/// With a `focus`, only the room of that name has its sessions, and its pools have their history.
[[nodiscard]] Response stats(const content::Game& usual_game, const ServerReport& server_report,
                             const History& history, const std::optional<std::string>& focus);

[[nodiscard]] Response room_list(const ServerReport& server_report);

}  // namespace volley::http
