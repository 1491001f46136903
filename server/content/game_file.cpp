#include "server/content/game_file.hpp"

#include <cmath>

#include <fmt/format.h>

#include "server/content/section.hpp"

namespace volley::content {
namespace {

constexpr double max_radius = 1024;
constexpr double max_pool_size = 1'000'000;
constexpr std::size_t max_weapons = 256;
// Fire rates are kept to a millionth of a shot a second.
constexpr std::int32_t fire_rate_scale = 1'000'000;

// A value that had a mistake becomes zero. Such a game is never returned.
template <class Integer>
Integer rounded(std::optional<double> value, double scale = 1) {
  return static_cast<Integer>(std::llround(value.value_or(0) * scale));
}

Fixed to_fixed(std::optional<double> units) { return {rounded<std::int32_t>(units, Fixed::one)}; }

template <class Definition>
std::vector<std::string> names_of(const std::vector<Definition>& definitions) {
  std::vector<std::string> names;
  names.reserve(definitions.size());
  for (const Definition& definition : definitions) names.push_back(definition.name);
  return names;
}

class GameReader {
 public:
  sim::Game read(Section& root) {
    game_.name = root.label("name", "game").value_or("");
    read_rates(root);
    root.table("arena", [this](Section& arena) { read_arena(arena); });
    root.table("room", [this](Section& room) { read_room(room); });
    root.table("pools", [this](Section& pools) {
      pools.table("session", [this](Section& session) { read_session_pool(session); });
    });
    root.entries("bullets", max_bullet_kinds,
                 [this](const std::string& name, Section& bullet) { read_bullet(name, bullet); });
    root.entries("weapons", max_weapons,
                 [this](const std::string& name, Section& weapon) { read_weapon(name, weapon); });
    root.table("player", [this](Section& player) { read_player(player); });
    return std::move(game_);
  }

 private:
  void read_rates(Section& root) {
    tick_rate_ =
        root.number("tick_rate",
                    {.least = min_tick_rate, .most = max_tick_rate, .whole = true, .fallback = 60});
    const double most = tick_rate_.value_or(max_tick_rate);
    game_.tick_rate = rounded<int>(tick_rate_);
    game_.snapshot_rate =
        rounded<int>(root.number("snapshot_rate", {.least = min_tick_rate,
                                                   .most = most,
                                                   .whole = true,
                                                   .fallback = std::min(30.0, most),
                                                   .reason = "the tick_rate"}));
  }

  void read_arena(Section& arena) {
    const Range side{.least = 64, .most = Arena::max_side_units};
    const auto width = arena.number("width", side);
    const auto height = arena.number("height", side);
    if (!width || !height) return;
    game_.arena = Arena({to_fixed(width), to_fixed(height)});
    shortest_side_ = std::min(*width, *height);
  }

  void read_room(Section& room) {
    game_.max_players = rounded<int>(
        room.number("max_players", {.least = 1, .most = max_seats, .whole = true, .fallback = 8}));
    game_.max_bullets = rounded<std::uint32_t>(room.number(
        "max_bullets", {.least = 1, .most = max_pool_size, .whole = true, .fallback = 65536}));
    if (const auto view = room.pair("view", {.least = 1, .most = 2.0 * Arena::max_side_units})) {
      game_.view = Vec{to_fixed((*view)[0]), to_fixed((*view)[1])};
    }
  }

  // A cap that is left out gives way to the one that is set.
  void read_session_pool(Section& pool) {
    const pool::Limits usual;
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
    const double most = std::min(soft_cap.value_or(max_pool_size), bin.value_or(max_pool_size));
    const auto prewarm = pool.number("prewarm", {.most = most,
                                                 .whole = true,
                                                 .fallback = most,
                                                 .reason = "or raise soft_cap and recycle_bin"});
    game_.session_pool = {.hard_cap = rounded<std::uint32_t>(std::min(hard_cap, soft_cap)),
                          .soft_cap = rounded<std::uint32_t>(soft_cap),
                          .recycle_bin = rounded<std::uint32_t>(bin),
                          .prewarm = rounded<std::uint32_t>(prewarm)};
  }

  void read_bullet(const std::string& name, Section& bullet) {
    const auto lifetime = bullet.number(
        "lifetime", {.least = 0.001,
                     .most = std::floor(max_lifetime_ticks / tick_rate_.value_or(min_tick_rate)),
                     .reason = "in seconds, at this tick_rate"});
    game_.bullets.push_back(
        {.name = name,
         .ballistics = {.speed = read_speed(bullet), .lifetime_ticks = to_ticks(lifetime)},
         .radius = to_fixed(bullet.number("radius", {.most = max_radius})),
         .damage =
             rounded<sim::Health>(bullet.number("damage", {.most = UINT16_MAX, .whole = true}))});
  }

  void read_weapon(const std::string& name, Section& weapon) {
    const auto bullet = weapon.choice("bullet", names_of(game_.bullets), "bullets");
    const auto rate = weapon.number("shots_per_second", {.least = 0.001, .most = 1000});
    game_.weapons.push_back({.name = name,
                             .bullet = static_cast<BulletKindIndex>(bullet.value_or(0)),
                             .rate = {.shots = rounded<std::int32_t>(rate, fire_rate_scale),
                                      .ticks = game_.tick_rate * fire_rate_scale}});
  }

  void read_player(Section& player) {
    const auto radius =
        player.number("radius", {.least = 0.5,
                                 .most = std::min(max_radius, std::floor(shortest_side_ / 2)),
                                 .reason = "so that it fits the arena"});
    game_.player = {
        .build = {.radius = to_fixed(radius), .speed = read_speed(player)},
        .health = rounded<sim::Health>(player.number(
            "health", {.least = 1, .most = UINT16_MAX, .whole = true, .fallback = 100})),
        .respawn_ticks = to_ticks(player.number("respawn_delay", {.most = 3600, .fallback = 2})),
        .weapon = player.choice("weapon", names_of(game_.weapons), "weapons").value_or(0)};
  }

  Fixed read_speed(Section& section) const {
    const double tick_rate = tick_rate_.value_or(max_tick_rate);
    const auto speed = section.number("speed", {.most = max_speed.to_double() * tick_rate,
                                                .reason = "in units a second, at this tick_rate"});
    return to_fixed(speed.value_or(0) / tick_rate);
  }

  [[nodiscard]] std::int32_t to_ticks(std::optional<double> seconds) const {
    return std::max(1, rounded<std::int32_t>(seconds, game_.tick_rate));
  }

  sim::Game game_;
  std::optional<double> tick_rate_;
  double shortest_side_ = Arena::max_side_units;
};

// The parser knows no key, so the message quotes the line.
std::string_view line_of(std::string_view text, std::uint32_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

sim::Game parse_game(std::string_view text, const std::string& file) {
  Problems problems(file);
  sim::Game game;
  try {
    Section::visit(toml::parse(text), problems,
                   [&game](Section& root) { game = GameReader().read(root); });
  } catch (const toml::parse_error& error) {
    const std::uint32_t line = error.source().begin.line;
    problems.add(line, fmt::format("`{:.60}`", line_of(text, line)),
                 fmt::format("not valid TOML ({}); write each line as key = value, with text in "
                             "quotes, and each key and [table] once",
                             error.description()));
  }
  if (!problems.empty()) problems.raise();
  return game;
}

}  // namespace volley::content
