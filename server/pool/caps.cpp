#include "server/pool/caps.hpp"

#include <algorithm>

namespace volley::pool {
namespace {

std::uint32_t or_unlimited(std::uint32_t cap) { return cap == 0 ? UINT32_MAX : cap; }

}  // namespace

std::optional<Refusal> Caps::check(Cap cap, std::uint64_t active, const Group& group) const {
  if (cap == Cap::hard && active >= or_unlimited(hard_cap())) return Refusal::hard_cap;
  if (active >= or_unlimited(soft_cap())) return Refusal::soft_cap;
  if (group.active >= group.max_active) return Refusal::room_cap;
  return std::nullopt;
}

std::uint32_t Caps::prewarm_total(std::uint32_t wanted, const Group& group) const {
  return std::min({wanted, or_unlimited(soft_cap()), limits_.recycle_bin, group.max_active});
}

std::uint32_t Caps::hard_cap() const {
  return with_extra(std::min(or_unlimited(limits_.hard_cap), limits_.soft_cap));
}

std::uint32_t Caps::with_extra(std::uint32_t cap) const {
  return cap == 0
             ? 0
             : static_cast<std::uint32_t>(std::max<std::int64_t>(std::int64_t{cap} + extra_, 1));
}

}  // namespace volley::pool
