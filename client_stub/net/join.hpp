// The request to /v1/join, and the token in its answer.
#pragma once

#include <variant>

#include "client_stub/net/http_client.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::client {

/// The server chooses what the ticket leaves empty.
[[nodiscard]] HttpRequest join_request(const link::Ticket& ticket, const std::string& api_key);

/// The token, or one line on why there is none.
[[nodiscard]] std::variant<link::ConnectToken, std::string> read_join_result(
    const HttpResult& result);

}  // namespace volley::client
