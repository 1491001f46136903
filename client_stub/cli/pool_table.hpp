// Formats the server's /v1/stats as a table, with a row for each pool and the server's sizing
// advice.
#pragma once

#include <string>

namespace volley::client {

/// Formats all rooms, or just `only_room`. Throws std::runtime_error if the JSON is not the stats.
[[nodiscard]] std::string pool_table(std::string_view stats_json, std::string_view only_room = {});

}  // namespace volley::client
