// Reads [network]: budgets, rewinds and the grace period.
#pragma once

#include "server/content/values.hpp"

namespace volley::content {

[[nodiscard]] sim::NetworkRules read_network(Section& section, const Declarations& declared,
                                             int snapshot_rate);

}  // namespace volley::content
