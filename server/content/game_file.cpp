#include "server/content/game_file.hpp"

#include <fmt/format.h>

#include "server/content/entity_kinds.hpp"
#include "server/content/level.hpp"
#include "server/content/network.hpp"
#include "server/content/pool_limits.hpp"
#include "server/content/toml_files.hpp"
#include "server/content/weapon_kinds.hpp"

namespace volley::content {
namespace {

constexpr std::size_t max_effects = 256;
constexpr std::size_t max_waves = 4096;  // In all levels together.
constexpr std::size_t max_levels = 64;

std::optional<int> read_rates(Section& root, Game& game) {
  const auto tick_rate = root.number(
      "tick_rate", {.least = min_tick_rate, .most = max_tick_rate, .whole = true, .fallback = 60});
  const double most = tick_rate.value_or(max_tick_rate);
  const auto snapshot_rate = root.number("snapshot_rate", {.least = min_tick_rate,
                                                           .most = most,
                                                           .whole = true,
                                                           .fallback = std::min(30.0, most),
                                                           .reason = "the tick_rate"});
  game.tick_rate = static_cast<int>(most);
  game.network.snapshot_rate = static_cast<int>(snapshot_rate.value_or(most));
  return tick_rate ? std::optional(game.tick_rate) : std::nullopt;
}

Names read_buttons(Section& root) {
  Names buttons{{"fire", "alt_fire", "dash"}};
  for (const std::string& name : root.labels("buttons", max_buttons)) {
    if (name == "none")
      root.complain("buttons", R"("none" stands for no button; choose another name)");
    if (std::ranges::count(buttons.all, name) == 0) buttons.all.push_back(name);
  }
  if (buttons.all.size() > max_buttons) {
    root.complain(
        "buttons",
        fmt::format("a game has {} buttons, of which fire, alt_fire and dash are three; name fewer",
                    max_buttons));
    buttons.all.resize(max_buttons);
  }
  return buttons;
}

void read_room(Section& room, const Declarations& declared, Game& game) {
  Values values(room, declared);
  game.max_players = values.count("max_players", {.least = 1, .most = max_seats, .fallback = 8});
  const double spare_seats = max_seats - game.max_players;
  game.network.max_spectators = values.count(
      "max_spectators", {.most = spare_seats, .fallback = std::min(spare_seats, 16.0)});
  constexpr auto audiences = std::to_array<std::string_view>({"invited", "anyone"});
  game.network.lets_anyone_watch = values.word("spectators", audiences) == 1;
  game.max_bullets =
      values.count("max_bullets", {.least = 1, .most = max_pool_size, .fallback = 65536});
  if (const auto view = room.pair("view", {.least = 1, .most = 2.0 * Arena::max_side_units})) {
    game.network.view = Vec{to_fixed((*view)[0]), to_fixed((*view)[1])};
  }
  game.network.tolerance = values.length("tolerance", {.least = 1, .fallback = 4});
  game.teams = room.labels("teams", max_teams);
  game.friendly_fire = values.flag("friendly_fire", false);
  game.repeats_waves = values.flag("repeat_waves", false);
}

void read_pools(Section& pools, sim::Game& game) {
  pools.table("session", [&](Section& pool) {
    game.session_pool = read_bullet_pool(pool, {.prewarm = UINT32_MAX}, game.max_players);
  });
  pools.table("enemy_bullets", [&](Section& pool) {
    game.enemy_bullet_pool = read_bullet_pool(
        pool, {.hard_cap = 20'000, .soft_cap = 25'000, .recycle_bin = 25'000, .prewarm = 1024});
    game.has_set_enemy_prewarm = pool.has("prewarm");
  });
  pools.table("hit_sets", [&](Section& pool) {
    game.hit_set_pool = read_room_pool(pool, 65536, max_pool_size);
  });
  pools.table("chains",
              [&](Section& pool) { game.chain_pool = read_room_pool(pool, 16384, max_pool_size); });
}

// Returns a copy of `first` with the section's arena and waves.
sim::Game read_later_level(Section& section, const Declarations& declared, Problems& problems,
                           sim::Game first, std::size_t waves_left) {
  first.arena = {};
  first.player_places.clear();
  first.placements.clear();
  first.objects.reset();
  first.nav_grids.clear();
  first.pickup_spots.clear();
  first.waves.clear();
  LevelReader level(declared, problems, first);
  section.table("arena", [&](Section& arena) { level.read_arena(arena); });
  Fixed radius;
  for (const sim::EntityKind& kind : first.entities) {
    if (kind.is_stopped_by_walls || kind.spawns_anywhere) radius = std::max(radius, kind.radius);
  }
  if (const Vec size = first.arena.size(); size != Vec{} && std::min(size.x, size.y) < radius * 2) {
    section.complain("arena", "a player, a pickup or an enemy is wider than this; make it larger");
    return first;
  }
  level.place_players_and_entities();
  level.read_waves(section, waves_left);
  level.prepare_paths(section);
  return first;
}

void read_later_levels(Section& root, const Declarations& declared, Problems& problems,
                       Game& game) {
  game.level = root.label("level", "start").value_or("");
  std::vector<sim::Game>& levels = game.later_levels;
  std::size_t waves_left = max_waves - game.waves.size();
  root.entries("levels", root.names("levels", max_levels, false),
               [&](const std::string& name, Section& level) {
                 if (name == game.level)
                   level.complain("arena", "the first level has this name; rename one of the two");
                 levels.push_back(read_later_level(level, declared, problems, game, waves_left));
                 levels.back().level = name;
                 waves_left -= levels.back().waves.size();
               });
}

void read_root(Section& root, Problems& problems, ScriptReader scripts, Game& game) {
  game.name = root.label("name", "game").value_or("");
  Declarations declared{.tick_rate = read_rates(root, game),
                        .bullets = root.names("bullets", max_bullet_kinds, true),
                        .weapons = root.names("weapons", max_weapons, true),
                        .effects = root.names("effects", max_effects, false),
                        .enemies = root.names("enemies", max_entity_kinds / 2, false),
                        .pickups = root.names("pickups", max_entity_kinds / 2, false),
                        .entities = root.names("entities", max_entity_kinds, false),
                        .buttons = read_buttons(root)};
  game.buttons = declared.buttons.all;
  LevelReader level(declared, problems, game);
  root.table("arena", [&](Section& arena) { level.read_arena(arena); });
  root.table("room", [&](Section& room) { read_room(room, declared, game); });
  declared.teams = game.teams;
  root.table("pools", [&](Section& pools) { read_pools(pools, game); });
  root.table("network", [&](Section& network) { read_network(network, declared, game); });
  root.table("scripts", [&](Section& settings) { scripts.read_settings(settings); });
  read_weapon_kinds(root, declared, scripts, game);
  read_entity_kinds(root, declared, scripts, game);
  game.scripts = scripts.finish();
  game.has_scripts = game.scripts != nullptr;
  level.place_players_and_entities();
  level.read_waves(root, max_waves);
  level.prepare_paths(root);
  read_later_levels(root, declared, problems, game);
  settle_wire_version(root, game);
  std::ignore = root.has("include");  // The included files are merged already.
}

}  // namespace

Game read_game(const std::filesystem::path& file, std::vector<std::string>* notes,
               const ReadOptions& options) {
  Problems problems{FileReader(options.only_folder)};
  Game game;
  try {
    if (auto table = read_toml_files(file, problems)) {
      override_keys(*table, options.overrides);
      Section::visit(*table, problems, [&](Section& root) {
        read_root(root, problems, {file, problems, options.is_for_tests}, game);
      });
    }
  } catch (const Problems::TooMany&) {
    problems.raise();
  }
  if (problems.count() > 0) problems.raise();
  game.warnings = problems.warnings();
  if (notes != nullptr) *notes = problems.notes();
  game.files = std::make_shared<SourceFiles>(
      SourceFiles{std::filesystem::absolute(file).lexically_normal(), problems.files().texts()});
  return game;
}

std::optional<std::string> where_is_table(const std::filesystem::path& file, const KeyPath& table) {
  Problems problems{FileReader(std::filesystem::path())};
  auto root = read_toml_files(file, problems);
  const toml::table* found = root ? find_table(*root, table, false) : nullptr;
  if (found == nullptr) return std::nullopt;
  const Where where = where_is(found->source());
  return fmt::format(
      "{}:{}", std::filesystem::path(where.file).lexically_relative(file.parent_path()).string(),
      where.line);
}

}  // namespace volley::content
