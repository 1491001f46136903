// GET /metrics: a survey in Prometheus's text format.
#pragma once

#include "server/http/message.hpp"
#include "server/http/server_report.hpp"

namespace volley::http {

[[nodiscard]] Response metrics(const ServerReport& server_report, bool with_sessions);

}  // namespace volley::http
