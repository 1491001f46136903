#include "server/content/entity_kinds.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include "server/content/client_state.hpp"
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

// For [entities], which may be boxes.
void read_size(Section& section, const Arena& arena, sim::EntityKind& kind) {
  if (section.has("radius")) section.complain("radius", "size is set too; keep one of the two");
  const auto size = section.pair("size", {.least = 1, .most = 2 * max_radius.to_double()});
  if (!size) return;
  kind.half = {to_fixed((*size)[0] / 2), to_fixed((*size)[1] / 2)};
  kind.radius = std::max(kind.half.x, kind.half.y);
  const Fixed side = std::min(arena.size().x, arena.size().y);
  if ((kind.is_stopped_by_walls || kind.spawns_anywhere) && side > Fixed{} &&
      kind.radius * 2 > side)
    section.complain("size", "it must fit the arena; make it smaller");
}

sim::EntityKind read_entity_kind(const std::string& name, Section& section, Values values,
                                 const sim::Game& game) {
  sim::EntityKind kind{.name = name, .preset = values.preset(), .data = read_data(section)};
  for (const sim::PartType& type : sim::part_types()) {
    if (!type.suits(values)) continue;
    if (auto part = type.make(values); part->is_used()) kind.parts.push_back(std::move(part));
  }
  const bool is_box = kind.preset == sim::Preset::entity && section.has("size");
  if (!is_box)
    kind.radius =
        read_radius(section, game.arena,
                    values.is_pickup() ? std::optional(usual_pickup_radius) : std::nullopt);
  for (const auto& part : kind.parts) part->shape(kind);
  if (is_box) read_size(section, game.arena, kind);
  check_weapon_slots(section, kind, game);
  return kind;
}

DashRules read_dash(Values dash) {
  DashRules rules{.speed = dash.speed("speed"), .ticks = dash.time("duration")};
  rules.invulnerable_ticks = dash.has("invulnerable") ? dash.time("invulnerable", {}) : rules.ticks;
  rules.cooldown_ticks = dash.long_time("cooldown", 0, 1);
  return rules;
}

sim::EntityKind read_class(const std::string& name, Section& section, const Declarations& declared,
                           const sim::Game& game) {
  Values values(section, declared, sim::Preset::player, player_defaults);
  sim::EntityKind kind = read_entity_kind(name, section, values, game);
  kind.pool = player_pool;
  read_fields(section, kind);
  kind.player = {
      .respawn_ticks = values.long_time("respawn_delay", 0, 2),
      .protection_ticks = values.time("join_protection", {.most = 2, .fallback = 2}),
      .acceleration = {values.number("acceleration", sim::Unit::acceleration, {.fallback = 0})},
      .keeps_pickups = values.flag("keep_pickups", false)};
  if (!section.has("weapon") && !section.has("weapons"))
    section.report_missing("weapon", "set it to a name from [weapons], or set weapons to a list");
  if (section.has("dash") && !section.is_false("dash"))
    section.table("dash", [&](Section& dash) { kind.player.dash = read_dash({dash, declared}); });
  return kind;
}

void read_classes(Section& root, const Declarations& declared, sim::Game& game) {
  root.table("player", [&](Section& section) {
    game.entities.push_back(read_class("player", section, declared, game));
  });
  const Names names = root.names("players", max_classes - 1, false);
  root.entries("players", names, [&](const std::string& name, Section& section) {
    if (name == "player")
      section.complain("name", "that is the class of [player] itself; give this one another name");
    section.inherit(root, "player");
    game.entities.push_back(read_class(name, section, declared, game));
  });
  game.class_count = 1 + names.all.size();
}

}  // namespace

void read_entity_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game) {
  const auto read_each = [&](std::string_view table, const Names& names, sim::Preset preset) {
    root.entries(table, names, [&](const std::string& name, Section& section) {
      sim::EntityKind kind = read_entity_kind(name, section, {section, declared, preset}, game);
      kind.pool = read_room_pool(section, usual_kind_max, sim::max_kind_size);
      kind.script = scripts.read_kind(section);
      read_fields(section, kind);
      game.entities.push_back(std::move(kind));
    });
  };
  read_each("enemies", declared.enemies, sim::Preset::enemy);
  read_each("pickups", declared.pickups, sim::Preset::pickup);
  read_each("entities", declared.entities, sim::Preset::entity);
  if (game.entities.size() > max_entity_kinds)
    root.complain("entities",
                  fmt::format("a game may have {} kinds of enemy, pickup and entity in all",
                              max_entity_kinds));
  read_classes(root, declared, game);
  check_total_of_data(root, game);
}

}  // namespace volley::content
