// GET /v1/stats and GET /v1/rooms: the server's report as JSON.
#pragma once

#include "server/host/rooms/catalog.hpp"
#include "server/http/message.hpp"
#include "server/http/server_report.hpp"

namespace volley::http {

/// With a `focus`, only the room of that name lists its sessions and pools, with their history.
[[nodiscard]] Response stats(const host::Catalog& catalog, const ServerReport& server,
                             const History& history, const std::optional<std::string>& focus);

[[nodiscard]] Response room_list(const ServerReport& server);

}  // namespace volley::http
