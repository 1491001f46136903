// The server's /v1/stats as a table, with a row for each pool and what its verdict says to change.
#pragma once

#include <string>

namespace volley::client {

/// All the rooms, or only the one named. Throws std::runtime_error if the JSON is not the stats.
[[nodiscard]] std::string pool_table(std::string_view stats_json, std::string_view only_room = {});

}  // namespace volley::client
