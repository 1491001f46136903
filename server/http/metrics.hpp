// GET /metrics: a survey in Prometheus's text format.
#pragma once

#include "server/http/message.hpp"
#include "server/http/survey.hpp"

namespace volley::http {

[[nodiscard]] Response metrics(const Survey& survey, bool with_sessions);

}  // namespace volley::http
