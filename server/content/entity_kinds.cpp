#include "server/content/entity_kinds.hpp"

#include <cmath>

#include "server/content/pool_limits.hpp"
#include "server/content/weapon_kinds.hpp"

namespace volley::content {
namespace {

constexpr double usual_kind_max = 250;
constexpr double whole_arena = 2.0 * Arena::max_side_units;

class CastReader {
 public:
  CastReader(Section& section, const Declarations& declared, const sim::Game& game)
      : section_(section), values_(section, declared), declared_(declared), game_(game) {}

  sim::PlayerKind player() {
    sim::PlayerKind kind{
        .build = {.radius = radius(), .speed = values_.speed("speed")},
        .health = values_.health("health", 1, 100),
        .respawn_ticks = values_.long_time("respawn_delay", 0, 2),
        .protection_ticks = values_.time("join_protection", {.most = 2, .fallback = 2}),
        .weapons = weapons(),
        .keeps_pickups = values_.flag("keep_pickups", false)};
    if (!section_.has("weapon") && !section_.has("weapons")) {
      section_.report_missing("weapon",
                              "set it to a name from [weapons], or set weapons to a list");
    }
    if (section_.has("dash"))
      section_.table("dash", [&](Section& dash) { kind.dash = read_dash(dash); });
    return kind;
  }

  sim::EnemyKind enemy(const std::string& name) {
    constexpr auto tactics = std::to_array<std::string_view>({"chase", "keep_distance", "stand"});
    using Tactic = sim::EnemyKind::Tactic;
    const auto tactic = static_cast<Tactic>(values_.word("move", tactics));
    const auto unless = [](bool is_needed) {
      return is_needed ? std::nullopt : std::optional(0.0);
    };
    sim::EnemyKind kind{
        .name = name,
        .build = {.radius = radius(),
                  .speed = values_.speed("speed", {.fallback = unless(tactic != Tactic::stand)})},
        .health = values_.health("health", 1),
        .tactic = tactic,
        .distance = values_.length(
            "distance", {.most = whole_arena, .fallback = unless(tactic == Tactic::keep_distance)}),
        .sight = values_.length("sight", {.most = whole_arena, .fallback = whole_arena}),
        .weapons = weapons(),
        .touch_damage = values_.health("touch_damage", 0, 0),
        .touch_ticks = values_.long_time("touch_interval", sim::instant, 0.5),
        .pool = read_room_pool(section_, usual_kind_max, sim::max_kind_size)};
    for (const auto& [pickup, chance] :
         section_.amounts("drops", declared_.pickups, {.most = 1, .reason = "as a chance"})) {
      kind.drops.push_back({pickup, {static_cast<std::int32_t>(std::ceil(chance * Ratio::one))}});
    }
    return kind;
  }

  sim::PickupKind pickup(const std::string& name) {
    sim::PickupKind kind{.name = name,
                         .radius = radius(12),
                         .heal = values_.health("heal", 0, 0),
                         .lifetime_ticks = values_.long_time("lifetime", sim::instant, 30),
                         .respawn_ticks = values_.long_time("respawn_delay", sim::instant, 15),
                         .pool = read_room_pool(section_, usual_kind_max, sim::max_kind_size)};
    if (section_.has("weapon")) {
      kind.weapon =
          static_cast<WeaponIndex>(section_.choice("weapon", declared_.weapons).value_or(0));
    }
    if (section_.has("effect")) kind.effect = values_.effect("effect");
    if (section_.has("every")) kind.every_ticks = values_.long_time("every", sim::instant);
    section_.table("modifiers", [&](Section& modifiers) {
      Values values(modifiers, declared_);
      kind.modifiers = read_modifiers(values);
    });
    return kind;
  }

 private:
  Fixed radius(std::optional<double> fallback = std::nullopt) {
    const Vec size = game_.arena.size();
    const Fixed most = size == Vec{} ? max_radius : std::min({max_radius, size.x / 2, size.y / 2});
    return to_fixed(section_
                        .number("radius", {.least = 0.5,
                                           .most = std::floor(most.to_double()),
                                           .fallback = fallback,
                                           .reason = "so that it fits the arena"})
                        .value_or(0));
  }

  std::vector<WeaponIndex> weapons() {
    const bool has_one = section_.has("weapon");
    if (section_.has("weapons") && has_one)
      section_.complain("weapon", "weapons is set too; keep one of the two");
    std::vector<WeaponIndex> held;
    for (const std::size_t weapon :
         section_.choices(has_one ? "weapon" : "weapons", declared_.weapons, max_weapons_held)) {
      const int slot = game_.weapons[weapon].slot;
      if (slot != 0 && std::ranges::any_of(
                           held, [&](auto other) { return game_.weapons[other].slot == slot; })) {
        section_.complain("weapons", "two of them have slot " + std::to_string(slot) +
                                         "; give each its own, or none");
      }
      held.push_back(static_cast<WeaponIndex>(weapon));
    }
    return held;
  }

  DashRules read_dash(Section& section) const {
    Values dash(section, declared_);
    DashRules rules{.speed = dash.speed("speed"), .ticks = dash.time("duration")};
    rules.invulnerable_ticks =
        dash.has("invulnerable") ? dash.time("invulnerable", {}) : rules.ticks;
    rules.cooldown_ticks = dash.long_time("cooldown", 0, 1);
    return rules;
  }

  Section& section_;
  Values values_;
  const Declarations& declared_;
  const sim::Game& game_;
};

}  // namespace

void read_entity_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game) {
  root.table("player",
             [&](Section& player) { game.player = CastReader(player, declared, game).player(); });
  root.entries("enemies", declared.enemies, [&](const std::string& name, Section& enemy) {
    game.enemies.push_back(CastReader(enemy, declared, game).enemy(name));
    game.enemies.back().script = scripts.read_kind(enemy);
  });
  root.entries("pickups", declared.pickups, [&](const std::string& name, Section& pickup) {
    game.pickups.push_back(CastReader(pickup, declared, game).pickup(name));
    game.pickups.back().script = scripts.read_kind(pickup);
  });
}

}  // namespace volley::content
