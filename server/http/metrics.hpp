// GET /metrics: a report in Prometheus's text format.
#pragma once

#include "server/host/report.hpp"
#include "server/http/message.hpp"

namespace volley::http {

[[nodiscard]] Response metrics(const host::Report& report);

}  // namespace volley::http
