#include "server/cli/check.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "server/sim/definitions/demand.hpp"
#include "server/sim/entities/parts/pickup.hpp"

namespace volley::cli {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string in_words(sim::Demand demand) {
  std::string words =
      fmt::format("up to {:.0f} bullet{} alive", demand.fired, demand.fired == 1 ? "" : "s");
  if (std::isinf(demand.total)) return words + ", and sub-bullets without end";
  if (demand.total > demand.fired)
    words += fmt::format(", or {:.0f} with sub-bullets", demand.total);
  return words;
}

// Empty if it fits.
std::string warning_for(sim::Demand demand, const pool::Limits& limits, std::string_view pool,
                        std::string_view fate = "shots will be refused") {
  if (demand.fired > limits.hard_cap) {
    return fmt::format("    warning: over pools.{}.hard_cap = {}, so {}\n", pool, limits.hard_cap,
                       fate);
  }
  if (demand.total > limits.soft_cap) {
    return fmt::format(
        "    warning: over pools.{}.soft_cap = {}, so shots and sub-bullets will be refused\n",
        pool, limits.soft_cap);
  }
  if (demand.total > limits.hard_cap) {
    return fmt::format(
        "    warning: sub-bullets fill the pool past pools.{}.hard_cap = {}, so {}\n", pool,
        limits.hard_cap, fate);
  }
  return {};
}

std::string describe_weapon(const sim::Game& game, WeaponIndex index) {
  const Weapon& weapon = game.weapons[index];
  const sim::Demand demand = sim::demand_of(game, {&index, 1});
  const auto carries = [index](const auto& kind) {
    return std::ranges::count(kind.weapons, index) > 0;
  };
  const auto gives = [index](const sim::EntityKind& kind) {
    const auto* pickup = kind.find_part<sim::parts::Pickup>();
    return pickup != nullptr && pickup->weapon() == index;
  };
  const bool is_for_players = std::ranges::any_of(game.classes(), carries) ||
                              std::ranges::none_of(game.non_player_kinds(), carries) ||
                              std::ranges::any_of(game.entities, gives);
  const std::string_view fate =
      weapon.retires_oldest ? "its oldest will be retired" : "shots will be refused";
  return fmt::format("  weapon {} keeps {}\n", weapon.name, in_words(demand)) +
         (is_for_players ? warning_for(demand, game.session_pool, "session", fate)
                         : warning_for(demand, game.enemy_bullet_pool, "enemy_bullets", fate));
}

// The weapons that share a pool.
std::string describe_totals(const content::Game& game) {
  std::string text;
  double one_player = 0;
  for (const sim::EntityKind& kind : game.classes()) {
    const sim::Demand demand = sim::demand_of(game, kind.weapons);
    one_player = std::max(one_player, demand.total);
    if (kind.weapons.size() <= 1) continue;
    text +=
        fmt::format("  a {}'s starting weapons together keep {}\n", kind.name, in_words(demand)) +
        warning_for(demand, game.session_pool, "session");
  }
  sim::Demand all;
  for (const sim::EntityKind& kind : game.non_player_kinds()) {
    const sim::Demand one = sim::demand_of(game, kind.weapons);
    all = {all.fired + one.fired * kind.pool.hard_cap, all.total + one.total * kind.pool.hard_cap};
  }
  if (all.fired > 0) {
    text += fmt::format("  the enemies, each kind at its max, keep {}\n", in_words(all)) +
            warning_for(all, game.enemy_bullet_pool, "enemy_bullets");
  }

  const double in_room =
      game.max_players * std::min<double>(one_player, game.session_pool.soft_cap) +
      std::min<double>(all.total, game.enemy_bullet_pool.soft_cap);
  if (in_room > game.max_bullets) {
    text += fmt::format(
        "  a full room keeps up to {:.0f} bullets alive\n    warning: over room.max_bullets = {}, "
        "so shots will be refused\n",
        in_room, game.max_bullets);
  }
  return text;
}

std::string describe_waves(const content::Game& game) {
  std::string text;
  for (std::size_t wave = 0; wave < game.waves.size(); ++wave) {
    for (const auto& [enemy, count] : game.waves[wave].groups) {
      const sim::EntityKind& kind = game.entities[enemy];
      if (std::cmp_less_equal(count, kind.pool.hard_cap)) continue;
      text += fmt::format(
          "  wave {} has {} of {}\n    warning: over its max = {}, so some may be left out\n",
          wave + 1, count, kind.name, kind.pool.hard_cap);
    }
  }
  return text;
}

}  // namespace

std::string describe(const content::Game& game) {
  const auto kinds_of = [&](sim::Preset preset) {
    return std::ranges::count(game.entities, preset, &sim::EntityKind::preset);
  };
  std::string walls = counted(game.arena.walls().size(), "wall", "walls");
  if (!game.arena.low_walls().empty())
    walls += ", " + counted(game.arena.low_walls().size(), "low wall", "low walls");
  std::string text = fmt::format(
      "{}: ok\n"
      "  {} ticks and {} snapshots a second, up to {} in {} x {}\n"
      "  {}, {}, {}, {}\n",
      game.name, game.tick_rate, game.network.snapshot_rate,
      counted(game.max_players, "player", "players"), game.arena.size().x.to_double(),
      game.arena.size().y.to_double(), walls,
      counted(kinds_of(sim::Preset::enemy), "kind of enemy", "kinds of enemy"),
      counted(game.waves.size(), "wave", "waves"),
      counted(kinds_of(sim::Preset::pickup), "kind of pickup", "kinds of pickup"));
  if (kinds_of(sim::Preset::entity) > 0 || game.class_count > 1) {
    text += fmt::format(
        "  {}, {}, {} placed by the map\n",
        counted(game.class_count, "class of player", "classes of player"),
        counted(kinds_of(sim::Preset::entity), "other kind of entity", "other kinds of entity"),
        game.placements.size());
  }
  if (game.scripts) {
    text +=
        fmt::format("  {}, {}\n", counted(game.scripts->sources.size(), "Lua file", "Lua files"),
                    counted(1 + game.later_levels.size(), "level", "levels"));
  }
  for (std::size_t weapon = 0; weapon < game.weapons.size(); ++weapon) {
    text += describe_weapon(game, static_cast<WeaponIndex>(weapon));
  }
  return text + describe_totals(game) + describe_waves(game);
}

}  // namespace volley::cli
