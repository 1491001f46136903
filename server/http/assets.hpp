// The inspector's files and the OpenAPI description, which are compiled into the program.
#pragma once

#include "server/http/message.hpp"

namespace volley::http {

/// Returns nullopt if no file is served at that path.
[[nodiscard]] std::optional<Response> asset_at(std::string_view path);

}  // namespace volley::http
