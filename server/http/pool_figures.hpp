// The names that a pool's figures have in both /metrics and /v1/stats.
#pragma once

#include "server/pool/stats.hpp"

namespace volley::http {

struct PoolFigure {
  std::string_view name;
  std::uint64_t pool::Stats::* value;
  bool is_counter;
  std::string_view help;
};

constexpr auto pool_figures = std::to_array<PoolFigure>({
    {"active", &pool::Stats::active, false, "Slots in use."},
    {"parked", &pool::Stats::parked, false, "Slots waiting in the recycle bin."},
    {"created", &pool::Stats::created, true, "Slots made, by prewarming or on demand."},
    {"taken", &pool::Stats::taken, true, "Lives begun."},
    {"reused", &pool::Stats::reused, true, "Lives begun in a slot that had lived before."},
    {"released", &pool::Stats::released, true, "Lives ended."},
    {"discarded", &pool::Stats::discarded, true, "Slots freed, by a full bin or a pool's end."},
});

}  // namespace volley::http
