// GET /metrics: the server's report in Prometheus's text format.
#pragma once

#include "server/http/message.hpp"
#include "server/http/server_report.hpp"

namespace volley::http {

[[nodiscard]] Response metrics(const ServerReport& server, bool with_sessions);

}  // namespace volley::http
