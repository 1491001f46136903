#include "server/content/pool_limits.hpp"

#include <algorithm>
#include <cmath>

namespace volley::content {
namespace {

std::uint32_t whole(std::optional<double> value) {
  return static_cast<std::uint32_t>(value.value_or(1));
}

}  // namespace

pool::Limits read_bullet_pool(Section& pool, const pool::Limits& usual, int copies) {
  const auto hard_cap = pool.number(
      "hard_cap", {.least = 1, .most = max_pool_size, .whole = true, .fallback = usual.hard_cap});
  const double least_soft_cap = pool.has("hard_cap") ? hard_cap.value_or(1) : 1;
  const auto soft_cap =
      pool.number("soft_cap", {.least = least_soft_cap,
                               .most = max_pool_size,
                               .whole = true,
                               .fallback = std::max<double>(usual.soft_cap, least_soft_cap),
                               .reason = "or lower hard_cap"});
  const auto bin = pool.number(
      "recycle_bin", {.most = max_pool_size, .whole = true, .fallback = usual.recycle_bin});
  const double kept = std::min(soft_cap.value_or(max_pool_size), bin.value_or(max_pool_size));
  // A room can never have more in flight.
  const double most = std::min(kept, std::floor(max_pool_size / copies));
  const auto prewarm = pool.number(
      "prewarm",
      {.most = most,
       .whole = true,
       .fallback = std::min<double>(most, usual.prewarm),
       .reason = most < kept ? "or lower room.max_players" : "or raise soft_cap and recycle_bin"});
  return {.hard_cap = whole(std::min(hard_cap, soft_cap)),
          .soft_cap = whole(soft_cap),
          .recycle_bin = whole(bin),
          .prewarm = whole(prewarm)};
}

pool::Limits read_room_pool(Section& pool, double usual_max, double largest_max) {
  const auto max =
      pool.number("max", {.least = 1, .most = largest_max, .whole = true, .fallback = usual_max});
  const auto prewarm = pool.number(
      "prewarm",
      {.most = max.value_or(largest_max), .whole = true, .fallback = 0, .reason = "or raise max"});
  return {.hard_cap = whole(max),
          .soft_cap = whole(max),
          .recycle_bin = whole(max),
          .prewarm = whole(prewarm)};
}

}  // namespace volley::content
