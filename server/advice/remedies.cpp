#include "server/advice/remedies.hpp"

#include <fmt/format.h>

#include "server/advice/leaks.hpp"
#include "server/content/problems.hpp"

namespace volley::advice {
namespace {

constexpr auto largest_pool = static_cast<std::uint32_t>(content::max_pool_size);

// A quarter more, rounded up to a number that a person would write.
std::uint32_t with_headroom(std::uint64_t demand, std::uint32_t most) {
  const std::uint64_t wanted = demand + (demand + 3) / 4;
  std::uint64_t unit = wanted > 20 ? 10 : 1;
  while (wanted > 100 * unit) unit *= 10;
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>((wanted + unit - 1) / unit * unit, most));
}

// Each side's bullets that no player owns have a pool, and all such pools have one set of limits.
std::string_view first_with_its_settings(std::string_view pool) {
  return pool == "neutral_bullets" || pool.starts_with("team:") ? "enemy_bullets" : pool;
}

content::KeyPath key_in(content::KeyPath table, const char* key) {
  table.emplace_back(key);
  return table;
}

// The keys that matter most for a verdict come first.
int rank_of(const content::KeyPath& path, Verdict verdict) {
  constexpr auto keys =
      std::to_array<std::string_view>({"until_cleared", "lifetime", "hard_cap", "max", "soft_cap",
                                       "max_bullets", "recycle_bin", "prewarm"});
  const auto& key = std::get<std::string>(path.back());
  if (verdict == Verdict::cold && key == "prewarm") return -1;
  if (verdict == Verdict::churning && key == "recycle_bin") return -1;
  return static_cast<int>(std::ranges::find(keys, key) - keys.begin());
}

std::string symptom_of(Verdict verdict, std::uint64_t demand) {
  switch (verdict) {
    case Verdict::idle: return "nothing is taken";
    case Verdict::healthy: return "takes are served by reuse";
    case Verdict::cold: return fmt::format("still creating slots, up to {}", demand);
    case Verdict::churning:
      return fmt::format("discards slots and creates them again, up to {}", demand);
    case Verdict::capped:
      return fmt::format("takes are refused, with about {} wanted at once", demand);
    case Verdict::leaking: break;
  }
  return "they come faster than they end";
}

// What to do where no key is the remedy.
std::string_view other_remedy(Verdict verdict, const Diagnosis& diagnosis) {
  if (verdict == Verdict::leaking)
    return "have the scripts take fewer, or release those that are left";
  if (verdict == Verdict::capped && diagnosis.has_set_max)
    return "raise the cap that a script gives to pool.set_max";
  return "its settings are at their limits, so take fewer or shorten their lives";
}

}  // namespace

Remedies::Table Remedies::table_of(std::string_view pool) const {
  if (pool == player_bullets)
    return {{"pools", "session"}, level_.session_pool, largest_pool, true};
  if (pool == "enemy_bullets")
    return {{"pools", "enemy_bullets"}, level_.enemy_bullet_pool, largest_pool, true};
  if (const sim::EntityKind* kind = entity_kind_of(level_, pool)) {
    const char* table =
        std::array{"enemies", "pickups", "entities"}.at(static_cast<std::size_t>(kind->preset));
    return {{table, kind->name}, kind->pool, sim::max_kind_size, false, kind};
  }
  for (const sim::BulletKind& kind : level_.bullets) {
    if (kind.kind_pool && pool == "bullet:" + kind.name)
      return {{"bullets", kind.name}, *kind.kind_pool, sim::max_kind_size};
  }
  return {{"pools", std::string(pool)},
          pool == "chains" ? level_.chain_pool : level_.hit_set_pool,
          largest_pool};
}

void Remedies::add(std::string_view pool, const Diagnosis& diagnosis) {
  pool = first_with_its_settings(pool);
  auto found = tables_.find(pool);
  if (found == tables_.end()) found = tables_.emplace(pool, table_of(pool)).first;
  found->second.diagnosis.merge(diagnosis);
  if (found->second.has_two_caps) bullet_demand_ += diagnosis.demand;
}

// No value goes down, and the result keeps the order that the loader requires: the hard cap and
// the prewarm within the soft cap, and the prewarm within the bin.
pool::Limits Remedies::limits_for(const Table& table) const {
  const Diagnosis& found = table.diagnosis;
  const pool::Limits& now = table.limits;
  pool::Limits next = now;
  const std::uint32_t wanted = with_headroom(found.demand, table.largest);
  if (!found.has_set_max && found.refusing.any()) {
    const std::uint32_t lowered_by = now.hard_cap - std::min(found.hard_cap, now.hard_cap);
    const std::uint32_t cap = std::min(wanted + lowered_by, table.largest);
    // Where only the room's cap has refused, the pool's own would be next.
    if (found.is_refused_by(pool::Refusal::hard_cap) ||
        found.is_refused_by(pool::Refusal::room_cap))
      next.hard_cap = std::max(now.hard_cap, cap);
    const std::uint32_t for_sub_bullets = now.soft_cap - now.hard_cap;
    next.soft_cap = std::min(std::max(cap, next.hard_cap + for_sub_bullets), table.largest);
  }

  // A modifier or a script may have raised the cap that the pool really has.
  const std::uint64_t held = found.has_set_max ? found.hard_cap : found.demand;
  const bool is_sessions =
      table.path.back() == content::KeyPath::value_type("session") && table.has_two_caps;
  const auto slots = static_cast<std::uint32_t>(
      std::min<std::uint64_t>({wanted, std::max<std::uint64_t>(next.soft_cap, held),
                               largest_pool / (is_sessions ? level_.max_players : 1U)}));
  next.prewarm = std::max(now.prewarm, slots);
  next.recycle_bin = std::max(now.recycle_bin, slots);
  next.soft_cap = std::max(next.soft_cap, slots);
  return next;
}

content::Settings Remedies::changes_for(const Table& table) const {
  const Diagnosis& found = table.diagnosis;
  if (!found.is_troubled()) return {};
  content::Settings changes;
  if (found.verdict == Verdict::leaking && table.kind != nullptr) {
    // More slots would only put off the end.
    changes = stop_leak(game_, level_, *table.kind);
    if (changes.empty()) return changes;
  }

  const pool::Limits next = limits_for(table);
  const auto change = [&](const char* key, std::uint32_t pool::Limits::* limit) {
    if (next.*limit != table.limits.*limit) changes[key_in(table.path, key)] = next.*limit;
  };
  change("prewarm", &pool::Limits::prewarm);
  change(table.has_two_caps ? "soft_cap" : "max", &pool::Limits::soft_cap);
  if (!table.has_two_caps) return changes;
  change("hard_cap", &pool::Limits::hard_cap);
  change("recycle_bin", &pool::Limits::recycle_bin);
  // Left out, it may not apply to the sides that only scripts fire for.
  const bool is_enemies = table.path.back() == content::KeyPath::value_type("enemy_bullets");
  if (is_enemies && !level_.has_set_enemy_prewarm && found.verdict == Verdict::cold)
    changes[key_in(table.path, "prewarm")] = next.prewarm;
  const std::uint32_t in_room = with_headroom(bullet_demand_, largest_pool);
  if (found.refusing.any() && in_room > level_.max_bullets)
    changes[{"room", "max_bullets"}] = in_room;
  return changes;
}

Remedy Remedies::for_pool(std::string_view pool, Verdict verdict) const {
  const auto table = tables_.find(first_with_its_settings(pool));
  if (verdict <= Verdict::healthy || table == tables_.end())
    return {.words = symptom_of(verdict, 0)};
  const Diagnosis& diagnosis = table->second.diagnosis;
  Remedy remedy{.words = symptom_of(verdict, diagnosis.demand) + ": ",
                .changes = changes_for(table->second)};
  if (remedy.changes.empty() || (verdict == Verdict::capped && diagnosis.has_set_max)) {
    remedy.words += other_remedy(verdict, diagnosis);
    return remedy;
  }

  std::vector<std::pair<content::KeyPath, content::SettingValue>> changes(remedy.changes.begin(),
                                                                          remedy.changes.end());
  std::ranges::sort(changes, {}, [verdict](const auto& change) {
    return std::pair(rank_of(change.first, verdict), change.first);
  });
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const auto& [path, value] : changes)
    parts.push_back(fmt::format("{} to {}", content::to_string(path), content::to_string(value)));
  remedy.setting = content::to_string(changes.front().first);
  remedy.words +=
      (diagnosis.verdict == Verdict::leaking ? "set " : "raise ") + content::listed(parts);
  return remedy;
}

content::Settings Remedies::for_all() const {
  content::Settings all;
  for (const auto& [pool, table] : tables_) content::merge(all, changes_for(table));
  return all;
}

}  // namespace volley::advice
