#include "server/content/level.hpp"

#include <set>

#include <fmt/format.h>

#include "server/content/text_file.hpp"

namespace volley::content {
namespace {

using Role = tiled::Marker::Role;

constexpr double max_in_group = 100'000;

// Tries points all over the area.
bool has_room(const Arena& arena, const Box& area, Fixed radius) {
  constexpr int steps = 16;
  const Vec span = area.high - area.low - Vec{{1}, {1}};
  for (int at = 0; at < (steps + 1) * (steps + 1); ++at) {
    const auto along = [radius](Fixed low, Fixed length, int step, Fixed side) {
      return std::clamp(low + length / steps * step, radius, side - radius);
    };
    const Vec point{along(area.low.x, span.x, at % (steps + 1), arena.size().x),
                    along(area.low.y, span.y, at / (steps + 1), arena.size().y)};
    if (arena.is_open(arena.footprint(arena.snap(point), radius))) return true;
  }
  return false;
}

// Either may be null.
const sim::EntityKind* wider_of(const sim::EntityKind* a, const sim::EntityKind* b) {
  return a == nullptr || (b != nullptr && b->radius > a->radius) ? b : a;
}

}  // namespace

void LevelReader::read_arena(Section& arena) {
  if (arena.has("map")) {
    read_map(arena);
    return;
  }
  const Range side{.least = Arena::min_side_units, .most = Arena::max_side_units};
  const auto width = arena.number("width", side);
  const auto height = arena.number("height", side);
  if (width && height) game_.arena = Arena({to_fixed(*width), to_fixed(*height)});
}

void LevelReader::read_map(Section& arena) {
  is_map_broken_ = true;
  for (const std::string_view key : {"width", "height"}) {
    if (arena.has(key)) arena.complain(key, "the map sets the arena's size; leave this out");
  }
  const auto name = arena.text("map");
  const auto scale = arena.number("scale", {.least = 0.01, .most = 100, .fallback = 1});
  if (!name) return;
  const std::size_t mistakes_before = problems_.count();
  try {
    auto map =
        tiled::read_map(path_from(arena.where("map").file, *name), scale.value_or(1), problems_);
    if (!map) return;
    game_.arena = Arena(map->size, std::move(map->walls));
    markers_ = std::move(map->markers);
    is_map_broken_ = problems_.count() > mistakes_before;
  } catch (const BadGame& unreadable) {
    arena.complain("map", unreadable.what());
  }
}

void LevelReader::place_players_and_pickups() {
  for (const tiled::Marker& marker : markers_) {
    if (marker.role == Role::player) place_player(marker);
    if (marker.role == Role::pickup) place_pickup(marker);
  }

  const std::vector<sim::Place>& places = game_.player.places;
  for (std::size_t team = 0; team < game_.teams.size() && !places.empty(); ++team) {
    const auto is_theirs = [team](const sim::Place& place) {
      return !place.team || *place.team == team;
    };
    if (std::ranges::any_of(places, is_theirs)) continue;
    problems_.add(
        std::ranges::find(markers_, Role::player, &tiled::Marker::role)->where, "player",
        fmt::format(R"(team "{}" has no spawn point; add an object of class player for it)",
                    game_.teams[team]));
  }
}

void LevelReader::place_player(const tiled::Marker& marker) {
  check_room_for(marker, game_.player_kind().radius, "a player");
  sim::Place& place = game_.player.places.emplace_back(sim::Place{.area = marker.area});
  if (marker.team.empty()) return;
  if (const auto team = std::ranges::find(game_.teams, marker.team); team != game_.teams.end()) {
    place.team = static_cast<Team>(team - game_.teams.begin());
  } else {
    problems_.add(marker.where, marker.label,
                  fmt::format(R"(its team cannot be "{}"; {})", marker.team,
                              remedy_for(marker.team, {.all = game_.teams, .home = "room.teams"})));
  }
}

void LevelReader::place_pickup(const tiled::Marker& marker) {
  const std::vector<std::string>& names = declared_.pickups.all;
  const auto kind = std::ranges::find(names, marker.name);
  if (kind == names.end()) {
    problems_.add(
        marker.where, marker.label,
        "its name must be that of a pickup, and " + remedy_for(marker.name, declared_.pickups));
    return;
  }
  check_room_for(marker, Fixed::units(1), "a pickup");
  game_.pickup_spots.push_back({declared_.pickup_kind(kind - names.begin()), {marker.area}});
}

void LevelReader::read_waves(Section& level, std::size_t most) {
  Names entrances{.home = "the map's objects of class enemy", .required = is_map_broken_};
  for (const tiled::Marker& marker : markers_) {
    if (marker.role != Role::enemy || std::ranges::count(entrances.all, marker.name) > 0) continue;
    entrances.all.push_back(marker.name);
  }
  widest_.assign(markers_.size(), nullptr);
  level.tables("waves", most, [&](Section& wave) { read_wave(wave, entrances); });
  for (std::size_t at = 0; at < markers_.size(); ++at) {
    if (const sim::EntityKind* kind = widest_[at])
      check_room_for(markers_[at], kind->radius, fmt::format(R"(the enemy "{}")", kind->name));
  }
}

void LevelReader::read_wave(Section& section, const Names& entrances) {
  Values values(section, declared_);
  sim::Wave wave{.delay_ticks = values.long_time("delay", 0, 0),
                 .interval_ticks = values.long_time("interval", 0, 0),
                 .until_cleared = values.flag("until_cleared", true)};
  if (!section.has("enemies")) section.report_missing("enemies", "set it to { NAME = count }");
  for (const auto& [enemy, count] : section.amounts(
           "enemies", declared_.enemies, {.least = 1, .most = max_in_group, .whole = true})) {
    wave.groups.push_back({static_cast<sim::KindIndex>(enemy), static_cast<int>(count)});
  }

  const sim::EntityKind* widest = nullptr;
  for (const sim::Wave::Group& group : wave.groups)
    widest = wider_of(widest, &game_.entities[group.kind]);
  std::set<std::string_view> chosen;
  for (const std::size_t index : section.choices("at", entrances, entrances.all.size()))
    chosen.insert(entrances.all[index]);
  for (std::size_t at = 0; at < markers_.size(); ++at) {
    const tiled::Marker& marker = markers_[at];
    if (marker.role != Role::enemy || (!chosen.empty() && !chosen.contains(marker.name))) continue;
    wave.places.push_back({marker.area});
    widest_[at] = wider_of(widest_[at], widest);
  }
  game_.waves.push_back(std::move(wave));
}

void LevelReader::check_room_for(const tiled::Marker& marker, Fixed radius, std::string_view whom) {
  if (has_room(game_.arena, marker.area, radius)) return;
  problems_.add(
      marker.where, marker.label,
      fmt::format("{} there would be in a wall; move it clear of the walls by at least {}", whom,
                  radius.to_double()));
}

}  // namespace volley::content
