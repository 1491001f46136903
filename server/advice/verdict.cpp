#include "server/advice/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace volley::advice {
namespace {

std::uint64_t sum_of(std::span<const std::uint32_t> values) {
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
}

}  // namespace

void Diagnosis::merge(const Diagnosis& other) {
  verdict = std::max(verdict, other.verdict);
  demand = std::max(demand, other.demand);
  refusing |= other.refusing;
  hard_cap = std::min(hard_cap, other.hard_cap);
  has_set_max = has_set_max || other.has_set_max;
}

// A new level, or a room that starts again, has new pools by the old names.
bool PoolHistory::has_restarted(const pool::Reading& now) const {
  if (readings_.values().empty()) return true;
  const pool::Stats& last = readings_.values().back().stats;
  return now.stats.taken < last.taken || now.stats.created < last.created ||
         now.stats.released < last.released ||
         !std::ranges::equal(now.stats.refusals, last.refusals, std::greater_equal());
}

void PoolHistory::push(const pool::Reading& now) {
  if (has_restarted(now)) {
    taken_ = released_ = {};
    readings_ = {};
    readings_.push({});
  }
  const pool::Stats& last = readings_.values().back().stats;
  active.push(static_cast<std::uint32_t>(now.stats.active));
  refused.push(static_cast<std::uint32_t>(now.stats.refused() - last.refused()));
  taken_.push(static_cast<std::uint32_t>(now.stats.taken - last.taken));
  released_.push(static_cast<std::uint32_t>(now.stats.released - last.released));
  readings_.push(now);
}

// The count must grow all along: a pool that fills up at the start and then stays is no leak.
bool PoolHistory::only_grows() const {
  if (released_.values().size() <= leak_seconds) return false;
  const auto recent = active.values().last(leak_seconds + 1);
  for (std::size_t at = verdict_seconds; at < recent.size(); at += verdict_seconds) {
    if (recent[at] <= recent[at - verdict_seconds]) return false;
  }
  return std::ranges::is_sorted(recent);
}

// Had they been served, the refused takes would have lived as long as the others do on average. So
// this is the most that were refused within one such life.
std::uint64_t PoolHistory::unmet_demand(const pool::Stats& now) const {
  const std::size_t seconds = released_.values().size();
  const auto sampled = refused.values().last(seconds);
  std::vector<std::uint32_t> refusals(sampled.begin(), sampled.end());
  refusals.back() +=
      static_cast<std::uint32_t>(now.refused() - readings_.values().back().stats.refused());
  const std::uint64_t released = sum_of(released_.values());
  if (released == 0) return sum_of(refusals);

  const double lives = static_cast<double>(std::max(sum_of(taken_.values()), released));
  const double life_seconds =
      std::clamp(static_cast<double>(sum_of(active.values().last(seconds))) / lives, 1.0,
                 static_cast<double>(seconds));
  const auto span = static_cast<std::size_t>(std::ceil(life_seconds));
  std::uint64_t most = 0;
  for (std::size_t first = 0; first + span <= seconds; ++first)
    most = std::max(most, sum_of(std::span(refusals).subspan(first, span)));
  const double in_a_life = static_cast<double>(most) * life_seconds / static_cast<double>(span);
  return std::max<std::uint64_t>(std::llround(in_a_life), std::ranges::max(refusals));
}

Diagnosis PoolHistory::diagnose(const pool::Reading& now, std::uint64_t most_by_design) const {
  const bool is_new = has_restarted(now);
  const pool::Reading earlier = is_new ? pool::Reading() : readings_.values().front();
  Diagnosis found{.demand = now.peak};
  for (std::size_t cap = 0; cap < found.refusing.size(); ++cap)
    found.refusing[cap] = now.stats.refusals[cap] > earlier.stats.refusals[cap];

  if (found.refusing.any()) {
    found.verdict = Verdict::capped;
    found.demand += is_new ? now.stats.refused() : unmet_demand(now.stats);
    found.hard_cap = now.hard_cap;
    found.has_set_max = now.has_set_max;
  } else if (now.misses > earlier.misses) {
    found.verdict =
        now.stats.discarded > earlier.stats.discarded ? Verdict::churning : Verdict::cold;
  } else if (now.stats.taken > earlier.stats.taken) {
    found.verdict = Verdict::healthy;
  }
  if (!is_new && now.stats.active > most_by_design && only_grows())
    found.verdict = Verdict::leaking;
  return found;
}

}  // namespace volley::advice
