#include "server/content/level.hpp"

#include <set>

#include <fmt/format.h>

#include "server/content/client_state.hpp"
#include "server/content/text_file.hpp"

namespace volley::content {
namespace {

using Role = tiled::Marker::Role;

constexpr double max_in_group = 100'000;
constexpr std::size_t max_selectors = 32;
constexpr std::size_t max_path_radii = 8;
constexpr Fixed usual_tile = Fixed::units(32);

tiled::Selectors read_selectors(Section& arena, std::string_view key) {
  const auto texts = arena.texts(key, max_selectors);
  if (!texts) return std::nullopt;
  std::vector<tiled::Selector> selectors;
  for (const std::string& text : *texts) {
    if (auto selector = tiled::Selector::parse(text)) {
      selectors.push_back(std::move(*selector));
    } else {
      arena.complain(
          key,
          fmt::format(
              R"(cannot have "{:.80}"; use "layer:NAME", "class:NAME", "name:NAME", "property:NAME" or "shapes")",
              text));
    }
  }
  return selectors;
}

void check_selectors(Section& arena, std::string_view key, const tiled::Selectors& selectors,
                     const tiled::Map& map) {
  if (!selectors) return;
  const auto check = [&](const std::string& text) {
    if (std::ranges::count(map.selectors, tiled::lower_case(text), tiled::lower_case) > 0) return;
    arena.complain(key, fmt::format(R"("{:.80}" matches nothing in the map; {})", text,
                                    suggest(text, {map.selectors.begin(), map.selectors.end()})));
  };
  for (const tiled::Selector& selector : *selectors) {
    if (selector.layer) check("layer:" + *selector.layer);
    check(selector.text());
  }
}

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
    if (Obstacles(arena).has_room(arena.footprint(arena.snap(point), radius))) return true;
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
  game_.path_cell = NodeGrid::cell_for(game_.arena.size(), usual_tile);
  for (const std::string_view key : {"walls", "low_walls", "spawns"}) {
    if (arena.has(key)) arena.complain(key, "this picks from a map; set map, or leave this out");
  }
}

void LevelReader::read_map(Section& arena) {
  is_map_broken_ = true;
  for (const std::string_view key : {"width", "height"}) {
    if (arena.has(key)) arena.complain(key, "the map sets the arena's size; leave this out");
  }
  const auto name = arena.text("map");
  const auto scale = arena.number("scale", {.least = 0.01, .most = 100, .fallback = 1});
  tiled::MapSettings settings{scale.value_or(1), read_selectors(arena, "walls"),
                              read_selectors(arena, "low_walls"), read_selectors(arena, "spawns")};
  for (const Names* kinds : {&declared_.enemies, &declared_.pickups, &declared_.entities}) {
    for (const std::string& kind : kinds->all) settings.kinds.insert(tiled::lower_case(kind));
  }
  if (!name) return;
  const std::size_t mistakes_before = problems_.count();
  try {
    auto map = tiled::read_map(path_from(arena.where("map").file, *name), settings, problems_);
    if (!map) return;
    check_selectors(arena, "walls", settings.walls, *map);
    check_selectors(arena, "low_walls", settings.low_walls, *map);
    check_selectors(arena, "spawns", settings.spawns, *map);
    game_.arena = Arena(map->size, std::move(map->walls.high), std::move(map->walls.low));
    game_.path_cell = NodeGrid::cell_for(map->size, map->tile);
    game_.objects = std::make_shared<std::vector<sim::MapObject>>(std::move(map->objects));
    are_walls_guessed_ = map->walls.is_guess;
    markers_ = std::move(map->markers);
    is_map_broken_ = problems_.count() > mistakes_before;
  } catch (const BadGame& unreadable) {
    arena.complain("map", unreadable.what());
  }
}

void LevelReader::place_players_and_entities() {
  for (const tiled::Marker& marker : markers_) {
    if (marker.role == Role::player) place_player(marker);
    if (marker.role == Role::pickup) place_pickup(marker);
    if (marker.role == Role::kind) place_entity(marker);
  }

  const std::vector<sim::Place>& places = game_.player_places;
  for (std::size_t team = 0; team < game_.teams.size() && !places.empty(); ++team) {
    const auto is_theirs = [team](const sim::Place& place) {
      return !place.team || *place.team == team;
    };
    if (std::ranges::any_of(places, is_theirs)) continue;
    tiled::Marker first = *std::ranges::find(markers_, Role::player, &tiled::Marker::role);
    first.label = "player";
    report(first,
           fmt::format(R"(team "{}" has no spawn point; add an object of class player for it)",
                       game_.teams[team]),
           first.is_guess);
  }
}

void LevelReader::report(const tiled::Marker& marker, std::string_view message, bool is_guess) {
  if (is_guess) {
    problems_.warn(marker.where, fmt::format("{}: {}", marker.label, message));
  } else {
    problems_.add(marker.where, marker.label, message);
  }
}

void LevelReader::place_player(const tiled::Marker& marker) {
  check_room_for(marker, game_.player_kind().radius, "a player");
  sim::Place& place = game_.player_places.emplace_back(sim::Place{.area = marker.area});
  if (marker.team.empty()) return;
  if (const auto team = std::ranges::find(game_.teams, marker.team); team != game_.teams.end()) {
    place.team = static_cast<Team>(team - game_.teams.begin());
  } else {
    report(marker,
           fmt::format(R"(its team cannot be "{}"; {})", marker.team,
                       remedy_for(marker.team, {.all = game_.teams, .home = "room.teams"})),
           marker.is_guess);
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

std::optional<Allegiance> LevelReader::team_of(const tiled::Marker& marker,
                                               const sim::MapObject& object) {
  const auto given = std::ranges::find(object.properties, "team", &sim::Property::name);
  if (given == object.properties.end()) return std::nullopt;
  const std::vector<std::string> names = sim::Game::side_names(game_.teams);
  const auto* name = std::get_if<std::string>(&given->value);
  const auto found = std::ranges::find(names, name != nullptr ? *name : "");
  if (found == names.end())
    problems_.add(
        marker.where, marker.label,
        "its property team names no team; " + suggest(name != nullptr ? *name : "", names));
  return sim::Game::side_at(found - names.begin(), game_.teams.size());
}

void LevelReader::place_entity(const tiled::Marker& marker) {
  const sim::MapObject& object = (*game_.objects)[marker.object];
  // From the last, so that one of [entities] comes before an enemy of the same name.
  sim::KindIndex index = game_.first_class();
  while (index > 0 &&
         tiled::lower_case(game_.entities[--index].name) != tiled::lower_case(object.class_name)) {
  }
  const sim::EntityKind& kind = game_.entities[index];
  const Vec centre = marker.area.low + (marker.area.high - marker.area.low) / 2;
  if (++placed_[index] == kind.pool.hard_cap + 1)
    report(marker,
           fmt::format("the map places more of {} than its max = {}, so some are left out",
                       kind.name, kind.pool.hard_cap),
           true);

  sim::Placement placement{index, centre, marker.object};
  for (const FieldDefinition& field : kind.fields) {
    const auto given = std::ranges::find(object.properties, field.name, &sim::Property::name);
    const auto value =
        given != object.properties.end() ? value_for(field, given->value) : field.initial;
    if (const auto* wanted = std::get_if<std::string>(&value)) {
      problems_.add(marker.where, marker.label,
                    fmt::format("its property {} is a field of {}, which takes {}", field.name,
                                kind.name, *wanted));
    } else {
      placement.fields.push_back(std::get<FieldValue>(value));
    }
  }
  if (kind.preset == sim::Preset::entity) placement.team = team_of(marker, object);
  const auto is_far_from = [](double drawn, Fixed half) {
    return drawn > 0 && std::abs(drawn - 2 * half.to_double()) > half.to_double();
  };
  if (kind.is_box() && kind.blocks.any() &&
      (is_far_from(object.size.x, kind.half.x) || is_far_from(object.size.y, kind.half.y))) {
    report(marker,
           fmt::format("it is drawn {:g} x {:g}, but each {} is {:g} x {:g}; give another size a "
                       "kind of its own",
                       object.size.x, object.size.y, kind.name, 2 * kind.half.x.to_double(),
                       2 * kind.half.y.to_double()),
           true);
  }
  if (kind.is_picked_up) {
    game_.pickup_spots.push_back({index, {Box::around(centre, centre)}, std::move(placement)});
  } else {
    game_.placements.push_back(std::move(placement));
  }
}

void LevelReader::prepare_paths(Section& level) {
  std::set<Fixed> radii;
  for (const sim::EntityKind& kind : game_.entities) {
    if (kind.finds_paths) radii.insert(kind.radius);
  }
  if (radii.size() > max_path_radii)
    level.complain(
        "pathfind",
        fmt::format("the kinds that find paths may have {} different radii; give some the same",
                    max_path_radii));
  if (problems_.count() > 0) return;
  for (const Fixed radius : radii)
    game_.nav_grids.push_back(std::make_shared<sim::NavGrid>(game_.arena, game_.path_cell, radius));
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
  report(marker,
         fmt::format("{} there would be in a wall; move it clear of the walls by at least {}", whom,
                     radius.to_double()),
         marker.is_guess || are_walls_guessed_);
}

}  // namespace volley::content
