// POST /v1/join: asks the worker for a connect token.
#pragma once

#include "server/host/mailbox.hpp"
#include "server/http/message.hpp"

namespace volley::http {

void join(std::string_view body, host::Mailbox& mailbox, const Respond& respond);

}  // namespace volley::http
