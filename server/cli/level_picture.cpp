#include "server/cli/level_picture.hpp"

#include <cstring>
#include <fstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "protocol/platform/process.hpp"

namespace volley::cli {
namespace {

struct Style {
  const char* label;
  const char* colour;
};

constexpr Style wall_style{"wall", "#2f3a52"};
constexpr Style low_wall_style{"low wall", "#8fc1ee"};
constexpr Style player_style{"player spawn", "#16a34a"};
constexpr Style enemy_style{"enemy", "#dc2626"};
constexpr Style pickup_style{"pickup", "#ca8a04"};
constexpr Style entity_style{"entity", "#9333ea"};

// Draws in world units. `em` is the height of text.
struct Pen {
  pugi::xml_node group;
  double em = 0;

  [[nodiscard]] pugi::xml_node add(const char* element, double x, double y,
                                   const char* colour) const {
    pugi::xml_node node = pugi::xml_node(group).append_child(element);
    node.append_attribute("x") = x;
    node.append_attribute("y") = y;
    node.append_attribute("fill") = colour;
    return node;
  }
  pugi::xml_node box(const Box& area, const Style& style) const {  // NOLINT(*-use-nodiscard)
    pugi::xml_node node = add("rect", area.low.x.to_double(), area.low.y.to_double(), style.colour);
    node.append_attribute("width") = (area.high.x - area.low.x).to_double();
    node.append_attribute("height") = (area.high.y - area.low.y).to_double();
    node.append_attribute("class") = style.label;
    return node;
  }
  void text(double x, double y, const std::string& words, const char* colour) const {
    add("text", x, y, colour).text() = words.c_str();
  }
  // What is smaller than a letter is drawn that large.
  void mark(const Box& area, const Style& style, const std::string& label,
            bool is_round = false) const {
    const double lack =
        em - std::max(area.high.x - area.low.x, area.high.y - area.low.y).to_double();
    const Fixed margin{static_cast<std::int32_t>(std::max(lack, 0.0) * Fixed::one / 2)};
    pugi::xml_node node = box(Box::around(area.low, area.high, margin), style);
    node.append_attribute("opacity") = 0.6;
    if (is_round) node.append_attribute("rx") = "100%";
    if (!label.empty())
      text(area.low.x.to_double(), (area.low.y - margin).to_double() - em / 4, label, style.colour);
  }
};

void draw_level(const Pen& pen, const sim::Game& level) {
  pen.box({{}, level.arena.size()}, {"floor", "#f1f0ea"});
  for (const Box& wall : level.arena.low_walls()) pen.box(wall, low_wall_style);
  for (const Box& wall : level.arena.walls()) pen.box(wall, wall_style);
  for (const auto& [area, team] : level.player_places)
    pen.mark(area, player_style, team ? level.teams[*team] : "");
  std::vector<Box> marked;
  for (const sim::Wave& wave : level.waves) {
    for (const sim::Place& place : wave.places) {
      if (std::ranges::count(marked, place.area) == 0)
        pen.mark(marked.emplace_back(place.area), enemy_style, "");
    }
  }
  for (const sim::PickupSpot& spot : level.pickup_spots)
    pen.mark(spot.place.area, pickup_style, level.entities[spot.kind].name);
  for (const sim::Placement& placed : level.placements) {
    const sim::EntityKind& kind = level.entities[placed.kind];
    const Vec half = kind.is_box() ? kind.half : Vec{kind.radius, kind.radius};
    pen.mark({placed.position - half, placed.position + half},
             kind.preset == sim::Preset::enemy ? enemy_style : entity_style, kind.name,
             !kind.is_box());
  }
}

}  // namespace

void write_picture(const content::Game& game, const std::filesystem::path& file) {
  if (file.extension() != ".svg")
    throw platform::UsageError("--picture writes SVG; give it a name that ends in .svg");
  std::vector<const sim::Game*> levels{&game};
  for (const sim::Game& level : game.later_levels) levels.push_back(&level);
  double width = 0;
  for (const sim::Game* level : levels) width = std::max(width, level->arena.size().x.to_double());
  const double em = width / 80;

  pugi::xml_document document;
  pugi::xml_node svg = document.append_child("svg");
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  svg.append_attribute("font-family") = "sans-serif";
  svg.append_attribute("font-size") = em;
  svg.append_attribute("shape-rendering") = "crispEdges";
  svg.append_attribute("style") = "background: white";
  double x = 0;
  for (const Style& style :
       {wall_style, low_wall_style, player_style, enemy_style, pickup_style, entity_style}) {
    Pen{svg, em}.text(x, 1.5 * em, fmt::format("■ {}", style.label), style.colour);
    x += 10 * em;
  }
  double y = 2 * em;
  for (const sim::Game* level : levels) {
    Pen pen{svg.append_child("g"), em};
    pen.group.append_attribute("transform") = fmt::format("translate(0 {})", y + 2 * em).c_str();
    pen.text(0, -em / 2, level->level.empty() ? game.name : level->level, "black");
    draw_level(pen, *level);
    y += level->arena.size().y.to_double() + 2 * em;
  }
  svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", width, y).c_str();

  std::ofstream out(file, std::ios::binary);
  document.save(out);
  if (!out.flush())
    throw platform::UsageError(
        fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
}

}  // namespace volley::cli
