#include "server/http/verdict.hpp"

#include <algorithm>

#include "server/http/pool_figures.hpp"

namespace volley::http {
namespace {

// The count must grow all along: a pool that fills up at the start and then stays is no leak.
bool only_grows(std::span<const std::uint32_t> actives) {
  if (actives.size() <= leak_seconds) return false;
  const auto recent = actives.last(leak_seconds + 1);
  for (std::size_t at = verdict_seconds; at < recent.size(); at += verdict_seconds) {
    if (recent[at] <= recent[at - verdict_seconds]) return false;
  }
  return std::ranges::is_sorted(recent);
}

// Each side's bullets that no player owns have a pool, and all such pools have one set of limits.
bool is_of_a_side(std::string_view pool) {
  return pool == "enemy_bullets" || pool == "neutral_bullets" || pool.starts_with("team:");
}

// The table of game.toml that has a pool's settings.
std::string table_of(std::string_view pool) {
  if (pool == player_bullets) return "pools.session";
  if (is_of_a_side(pool)) return "pools.enemy_bullets";
  const std::string kind(pool.substr(pool.find(':') + 1));
  if (pool.starts_with("bullet:")) return "bullets." + kind;
  if (pool.starts_with("enemy:")) return "enemies." + kind;
  if (pool.starts_with("pickup:")) return "pickups." + kind;
  if (pool.starts_with("entity:")) return "entities." + kind;
  return "pools." + kind;
}

std::string cap_setting(pool::Refusal cap, std::string_view pool) {
  if (pool != player_bullets && !is_of_a_side(pool)) return table_of(pool) + ".max";
  if (cap == pool::Refusal::room_cap) return "room.max_bullets";
  return table_of(pool) + (cap == pool::Refusal::hard_cap ? ".hard_cap" : ".soft_cap");
}

Remedy remedy_for_leak(std::string_view pool) {
  if (pool.starts_with("enemy:")) {
    return {"waves.until_cleared", "they come faster than they die: set waves.until_cleared"};
  }
  const std::string setting =
      pool.starts_with("pickup:") || pool.starts_with("entity:") || pool.starts_with("bullet:")
          ? table_of(pool) + ".lifetime"
          : "bullets.NAME.lifetime";
  return {setting, "active only grows: lower " + setting};
}

}  // namespace

Diagnosis diagnose(const pool::Stats& earlier, const pool::Stats& now,
                   std::span<const std::uint32_t> actives) {
  if (only_grows(actives)) return {Verdict::leaking};

  auto refusals = now.refusals;
  for (std::size_t cap = 0; cap < refusals.size(); ++cap) refusals[cap] -= earlier.refusals[cap];
  const auto most = static_cast<std::size_t>(std::ranges::max_element(refusals) - refusals.begin());
  if (refusals[most] > 0) return {Verdict::capped, static_cast<pool::Refusal>(most)};

  if (now.taken == earlier.taken) return {Verdict::idle};
  if (now.created == earlier.created) return {Verdict::healthy};
  return {now.discarded > earlier.discarded ? Verdict::churning : Verdict::cold};
}

Remedy remedy_for(const Diagnosis& diagnosis, std::string_view pool) {
  const auto raise = [](const std::string& symptom, const std::string& setting) {
    return Remedy{setting, symptom + ": raise " + setting};
  };
  switch (diagnosis.verdict) {
    case Verdict::idle: return {.advice = "nothing is taken"};
    case Verdict::healthy: return {.advice = "takes are served by reuse"};
    case Verdict::cold: return raise("still creating slots", table_of(pool) + ".prewarm");
    case Verdict::churning:
      return raise("discards slots and creates them again", table_of(pool) + ".recycle_bin");
    case Verdict::capped: return raise("takes are refused", cap_setting(diagnosis.cap, pool));
    case Verdict::leaking: break;
  }
  return remedy_for_leak(pool);
}

}  // namespace volley::http
