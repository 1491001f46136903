#include "server/content/entity_kinds.hpp"

#include <cmath>
#include <set>

#include "server/content/pool_limits.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/table.hpp"

namespace volley::content {
namespace {

constexpr double usual_kind_max = 250;
constexpr double usual_pickup_radius = 12;
constexpr auto player_defaults = std::to_array<Values::Default>({{"health", 100}});
// The seats limit the players, so their pool has no cap.
constexpr pool::Limits player_pool{
    .hard_cap = 0, .soft_cap = 0, .recycle_bin = max_seats, .prewarm = 0};

Fixed read_radius(Section& section, const Arena& arena, std::optional<double> fallback) {
  const Vec size = arena.size();
  const Fixed most = size == Vec{} ? max_radius : std::min({max_radius, size.x / 2, size.y / 2});
  return to_fixed(section
                      .number("radius", {.least = 0.5,
                                         .most = std::floor(most.to_double()),
                                         .fallback = fallback,
                                         .reason = "so that it fits the arena"})
                      .value_or(0));
}

void check_weapon_slots(Section& section, const sim::EntityKind& kind, const sim::Game& game) {
  std::set<int> taken;
  for (const WeaponIndex weapon : kind.weapons) {
    if (const int slot = game.weapons[weapon].slot; slot != 0 && !taken.insert(slot).second) {
      section.complain("weapons", "two of them have slot " + std::to_string(slot) +
                                      "; give each its own, or none");
    }
  }
}

sim::EntityKind read_entity_kind(const std::string& name, sim::Preset preset, Section& section,
                                 Values values, const sim::Game& game) {
  const auto usual_radius =
      preset == sim::Preset::pickup ? std::optional(usual_pickup_radius) : std::nullopt;
  sim::EntityKind kind{
      .name = name, .preset = preset, .radius = read_radius(section, game.arena, usual_radius)};
  for (const sim::PartType& type : sim::part_types()) {
    if (std::ranges::count(type.presets, preset) == 0) continue;
    if (auto part = type.make(values); part->is_used()) kind.parts.push_back(std::move(part));
  }
  for (const auto& part : kind.parts) part->shape(kind);
  check_weapon_slots(section, kind, game);
  return kind;
}

DashRules read_dash(Values dash) {
  DashRules rules{.speed = dash.speed("speed"), .ticks = dash.time("duration")};
  rules.invulnerable_ticks = dash.has("invulnerable") ? dash.time("invulnerable", {}) : rules.ticks;
  rules.cooldown_ticks = dash.long_time("cooldown", 0, 1);
  return rules;
}

sim::PlayerRules read_player_rules(Section& section, const Declarations& declared) {
  Values values(section, declared);
  sim::PlayerRules rules{
      .respawn_ticks = values.long_time("respawn_delay", 0, 2),
      .protection_ticks = values.time("join_protection", {.most = 2, .fallback = 2}),
      .keeps_pickups = values.flag("keep_pickups", false)};
  if (!section.has("weapon") && !section.has("weapons"))
    section.report_missing("weapon", "set it to a name from [weapons], or set weapons to a list");
  if (section.has("dash"))
    section.table("dash", [&](Section& dash) { rules.dash = read_dash({dash, declared}); });
  return rules;
}

}  // namespace

void read_entity_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game) {
  sim::EntityKind player{.preset = sim::Preset::player};
  root.table("player", [&](Section& section) {
    player = read_entity_kind("player", sim::Preset::player, section,
                              {section, declared, player_defaults}, game);
    game.player = read_player_rules(section, declared);
  });
  player.pool = player_pool;

  const auto read_each = [&](std::string_view table, const Names& names, sim::Preset preset) {
    root.entries(table, names, [&](const std::string& name, Section& section) {
      sim::EntityKind kind = read_entity_kind(name, preset, section, {section, declared}, game);
      kind.pool = read_room_pool(section, usual_kind_max, sim::max_kind_size);
      kind.script = scripts.read_kind(section);
      game.entities.push_back(std::move(kind));
    });
  };
  read_each("enemies", declared.enemies, sim::Preset::enemy);
  read_each("pickups", declared.pickups, sim::Preset::pickup);
  game.entities.push_back(std::move(player));
}

}  // namespace volley::content
