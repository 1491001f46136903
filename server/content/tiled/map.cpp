#include "server/content/tiled/map.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/motion/arena.hpp"
#include "server/content/tiled/objects.hpp"
#include "server/content/tiled/templates.hpp"
#include "server/content/tiled/tile_data.hpp"

namespace volley::content::tiled {
namespace {

constexpr double max_tiles_per_side = 2048;
constexpr std::size_t max_different_tiles = 1 << 17;
constexpr std::size_t max_markers = 1024;
constexpr std::size_t max_placements = 1 << 16;

// NOLINTNEXTLINE(misc-no-recursion): bounded by max_depth.
void list_layers(const Element& group, std::vector<std::string>& names) {
  for (const Element& layer : group.children) {
    if (layer.tag == "group") list_layers(layer, names);
    if (layer.tag == "group" || layer.tag == "layer" || layer.tag == "objectgroup")
      names.emplace_back(layer.get("name"));
  }
}

std::vector<std::string> layer_names(const Element& map) {
  std::vector<std::string> names;
  list_layers(map, names);
  return names;
}

std::vector<Selector> usual_spawns() {
  using Type = Selector::Type;
  return {{Type::name, "player"},      {Type::name, "spawn point"}, {Type::name, "spawn"},
          {Type::class_name, "start"}, {Type::class_name, "spawn"}, {Type::layer, "spawners"}};
}

class MapReader {
 public:
  MapReader(const Document& document, const MapSettings& settings, Problems& problems)
      : document_(document),
        root_(document.root()),
        settings_(settings),
        problems_(problems),
        parts_(document.parts()),
        tilesets_(document, problems, parts_),
        templates_(document, problems, parts_),
        markings_(layer_names(root_), settings.walls, settings.low_walls),
        spawns_(settings.spawns.value_or(usual_spawns())) {}

  std::optional<Map> read() {
    if (!read_size() || !tilesets_.is_whole()) return std::nullopt;
    tilesets_.for_each_described(
        [this](const Element& tile) { list_selectors(tile, map_.selectors); });
    read_layers(root_, {});

    std::vector<std::string> warnings;
    map_.walls = std::move(markings_).choose(warnings);
    if (map_.walls.is_too_many) {
      document_.complain(root_, fmt::format("its walls make more than {} rectangles; simplify them",
                                            Walls::max_boxes));
      return std::nullopt;
    }
    if (map_.walls.high.empty() && map_.walls.low.empty() && !settings_.walls) {
      warnings.push_back(fmt::format(
          R"(it has no walls; if a layer has them, write arena.walls = ["layer:NAME"], with one of: {:.600})",
          listed(layer_names(root_))));
    }
    for (const std::string& warning : warnings) problems_.warn(document_.where(root_), warning);

    const bool has_spawns =
        std::ranges::count(map_.markers, Marker::Role::player, &Marker::role) > 0;
    if (!has_spawns) std::ranges::move(guessed_spawns_, std::back_inserter(map_.markers));
    note_unused(!has_spawns);
    return std::move(map_);
  }

 private:
  /// What the server may make of a layer or an object, for noting those that it has no use for.
  struct Use {
    Where where;
    std::string label;       // Of a layer.
    std::string class_name;  // Of an object.
    Markings::Set markings = 0;
    bool is_spawn = false;
  };

  bool read_size() {
    const auto refuse = [this](const std::string& why) {
      document_.complain(root_, why);
      return false;
    };
    if (root_.get("orientation") != "orthogonal") {
      return refuse(fmt::format(R"(the orientation "{:.20}" is not supported; use Orthogonal)",
                                root_.get("orientation")));
    }
    if (root_.get("infinite") == "1")
      return refuse("infinite maps are not supported; clear Infinite in the map's properties");

    const Point tiles{document_.number(root_, "width"), document_.number(root_, "height")};
    cell_ = {document_.number(root_, "tilewidth"), document_.number(root_, "tileheight")};
    if (std::min(tiles.x, tiles.y) < 1 || std::max(tiles.x, tiles.y) > max_tiles_per_side) {
      return refuse(fmt::format("each side must be 1 to {} tiles", max_tiles_per_side));
    }
    columns_ = static_cast<int>(tiles.x);
    rows_ = static_cast<int>(tiles.y);
    const Point size{columns_ * cell_.x * settings_.scale, rows_ * cell_.y * settings_.scale};
    if (std::min(size.x, size.y) < Arena::min_side_units ||
        std::max(size.x, size.y) > Arena::max_side_units) {
      return refuse(fmt::format(
          "it is {} x {} units, and each side must be {} to {}; resize it, or set arena.scale",
          size.x, size.y, Arena::min_side_units, Arena::max_side_units));
    }
    bounds_ = {0, 0, columns_ * cell_.x, rows_ * cell_.y};
    map_.size = box_of(bounds_).high;
    map_.tile = std::min(map_.size.x / columns_, map_.size.y / rows_);
    return true;
  }

  // NOLINTNEXTLINE(misc-no-recursion): bounded by max_depth.
  void read_layers(const Element& group, Point outer_offset) {
    for (const Element& layer : group.children) {
      if (layer.tag == "imagelayer") uses_.push_back({document_.where(layer), layer.label()});
      if (layer.tag != "group" && layer.tag != "objectgroup" && layer.tag != "layer") continue;
      const Point offset{outer_offset.x + document_.number(layer, "offsetx"),
                         outer_offset.y + document_.number(layer, "offsety")};
      list_selectors(layer, map_.selectors);
      layers_.push_back(&layer);
      if (layer.tag == "group") read_layers(layer, offset);
      if (layer.tag == "layer") read_tiles(layer, offset);
      for (const Element& object : layer.children) {
        if (layer.tag == "objectgroup" && object.tag == "object") read_instance(object, offset);
      }
      layers_.pop_back();
    }
  }

  void read_tiles(const Element& layer, Point offset) {
    struct Meaning {
      const Tile* tile = nullptr;
      Markings::Set markings = 0;
      bool is_spawn = false;
    };
    const std::size_t count = static_cast<std::size_t>(columns_) * rows_;
    if (!take_tiles(count)) return;
    const std::vector<std::uint32_t> ids = read_tile_ids(document_, layer, count);
    Use& use = uses_.emplace_back(Use{document_.where(layer), layer.label()});
    std::map<std::uint32_t, Meaning> meanings;
    for (int at = 0; at < std::ssize(ids); ++at) {
      if (ids[at] == 0) continue;
      auto& [tile, markings, is_spawn] = meanings[ids[at]];
      if (tile == nullptr) {
        tile = find_tile(tilesets_, layer, ids[at]);
        if (tile == nullptr || !take_tiles(layers_.size())) return;
        markings = markings_.of({layers_, nullptr, tile});
        is_spawn = is_spawn_point({layers_, nullptr, tile});
        use.markings |= markings;
        use.is_spawn = use.is_spawn || is_spawn;
      }
      if (!take_tiles(tile->shapes.size())) return;

      const int row = at / columns_;
      const Rectangle cell =
          Rectangle::at({at % columns_ * cell_.x, row * cell_.y}, cell_).moved(offset);
      if (is_spawn)
        add_spawn(layer, Rectangle::at({cell.left + cell_.x / 2, cell.top + cell_.y / 2}, {}));
      if (markings == 0) continue;
      // A tile that is larger than its cell stands on the cell's bottom left corner.
      const Rectangle frame =
          Rectangle::at({cell.left, cell.bottom - tile->size.y}, tile->size).moved(tile->offset);
      for (const Rectangle& shape : tile->shapes)
        markings_.add(markings, box_of(shape.within(frame)));
      if (tile->shapes.empty()) markings_.add(markings, box_of(cell));
    }
  }

  [[nodiscard]] bool is_spawn_point(const Piece& piece) const {
    return std::ranges::any_of(spawns_, [&](const Selector& selector) {
      return selector.match(piece) != Selector::Match::none;
    });
  }

  bool take_tiles(std::size_t count) {
    if (problems_.files().take_tiles(count)) return true;
    document_.complain(root_, fmt::format("a game's maps may have {} tiles and collision shapes in "
                                          "all their layers; merge some",
                                          FileReader::max_tiles));
    return false;
  }

  const Tile* find_tile(Tilesets& tilesets, const Element& user, std::uint32_t id) {
    if (tilesets.tiles_used() > max_different_tiles) {
      document_.complain(root_, fmt::format("it uses more than {} different tiles; use fewer",
                                            max_different_tiles));
      return nullptr;
    }
    const Tile* tile = tilesets.find(id);
    if (tile == nullptr)
      document_.complain(user, "it uses a tile that is in no tileset; replace that tile in Tiled");
    return tile;
  }

  void read_instance(const Element& object, Point offset) {
    if (object.get("template").empty()) {
      read_object(object, tilesets_, offset);
    } else if (const auto instance = templates_.instantiate(object)) {
      read_object(instance->object, instance->tilesets != nullptr ? *instance->tilesets : tilesets_,
                  offset);
    }
  }

  void read_object(const Element& object, Tilesets& tilesets, Point offset) {
    Piece piece{layers_, &object};
    if (const auto id = static_cast<std::uint32_t>(std::llround(document_.number(object, "gid")));
        id != 0) {
      piece.tile = find_tile(tilesets, object, id);
      if (piece.tile == nullptr || !take_tiles(piece.tile->shapes.size())) return;
    }
    const Rectangle frame =
        piece.tile != nullptr ? frame_of(object, *piece.tile) : extent_of(document_, object);
    const Outline outline = placed(object, frame, offset);
    list_selectors(object, map_.selectors);
    const bool is_kept = keep(describe_object(document_, piece, outline, settings_.scale));

    const std::string class_name = piece.class_name();
    const auto role =
        static_cast<Marker::Role>(std::ranges::find(roles_, class_name) - roles_.begin());
    const bool is_spawn = is_spawn_point(piece);
    if (is_spawn) add_spawn(object, outline.bounds());
    if (role != Marker::Role::kind) {
      if (role != Marker::Role::player || !settings_.spawns)
        add_marker(marker_for(object, role, outline.bounds()));
    } else if (class_name != "wall" && settings_.kinds.contains(class_name)) {
      if (is_kept) add_placement(marker_for(object, role, outline.bounds()));
    } else {
      uses_.push_back({.where = document_.where(object),
                       .class_name = class_name,
                       .markings = add_walls(piece, frame, offset),
                       .is_spawn = is_spawn});
    }
  }

  bool keep(sim::MapObject object) {
    if (!problems_.files().take_object_bytes(bytes_of(object))) {
      problems_.warn(
          document_.where(root_),
          fmt::format(
              "the objects of a game's maps may take {} MiB, and scripts do not see the rest",
              FileReader::max_mebibytes));
      return false;
    }
    map_.objects.push_back(std::move(object));
    return true;
  }

  [[nodiscard]] Outline placed(const Element& object, const Rectangle& frame, Point offset) const {
    Outline outline = outline_of(document_, object, frame);
    for (Point& point : outline.points) point = {point.x + offset.x, point.y + offset.y};
    return outline;
  }

  [[nodiscard]] Rectangle frame_of(const Element& object, const Tile& tile) const {
    const Point given = extent_of(document_, object).size();
    const Point size{given.x > 0 ? given.x : tile.size.x, given.y > 0 ? given.y : tile.size.y};
    return Rectangle::at({size.x * (tile.offset.x / tile.size.x - tile.anchor.x),
                          size.y * (tile.offset.y / tile.size.y - tile.anchor.y)},
                         size);
  }

  Markings::Set add_walls(const Piece& piece, const Rectangle& frame, Point offset) {
    const Markings::Set markings = piece.object->child("text") == nullptr ? markings_.of(piece) : 0;
    if (markings == 0) return markings;
    const bool has_shapes = piece.tile != nullptr && !piece.tile->shapes.empty();
    const Point cell{cell_.x * shape_cell, cell_.y * shape_cell};
    for (const Rectangle& shape :
         has_shapes ? piece.tile->shapes : std::vector<Rectangle>{{0, 0, 1, 1}}) {
      const Outline outline = placed(*piece.object, shape.within(frame), offset);
      if (!take_tiles(cost_of(outline, cell, bounds_))) break;
      for (const Rectangle& part : rectangles_of(outline, cell, bounds_)) {
        if (box_of(part).empty() && markings_.has_own(markings))
          document_.complain(*piece.object, "a wall needs a width and a height; draw a rectangle");
        markings_.add(markings, box_of(part));
      }
    }
    return markings;
  }

  [[nodiscard]] Marker marker_for(const Element& element, Marker::Role role,
                                  const Rectangle& area) const {
    const Box box = box_of(area);
    return {.role = role,
            .name = std::string(element.get("name")),
            .team = std::string(element.property("team")),
            .area = Box::around(box.low, box.high),
            .where = document_.where(element),
            .label = element.label()};
  }

  [[nodiscard]] bool is_inside(const Marker& marker) const {
    return marker.area.overlaps(Box::around({}, map_.size));
  }

  void add_marker(Marker marker) {
    if (!is_inside(marker)) {
      problems_.add(marker.where, marker.label, "it lies outside the map; move it inside");
    } else if (++spawn_points_ > max_markers) {
      document_.complain(
          root_, fmt::format("it has more than {} spawn points; use rectangles", max_markers));
    } else {
      map_.markers.push_back(std::move(marker));
    }
  }

  void add_spawn(const Element& element, const Rectangle& area) {
    if (!settings_.spawns && guessed_spawns_.size() == max_markers) return;
    Marker marker = marker_for(element, Marker::Role::player, area);
    marker.is_guess = !settings_.spawns;
    if (settings_.spawns) {
      add_marker(std::move(marker));
    } else if (is_inside(marker)) {
      guessed_spawns_.push_back(std::move(marker));
    }
  }

  void add_placement(Marker marker) {
    marker.object = static_cast<std::uint32_t>(map_.objects.size() - 1);
    if (!is_inside(marker)) {
      problems_.warn(marker.where, marker.label + " lies outside the map, so it places nothing");
    } else if (map_.markers.size() < max_placements) {
      map_.markers.push_back(std::move(marker));
    } else {
      problems_.warn(document_.where(root_),
                     fmt::format("only its first {} objects place anything", max_placements));
    }
  }

  void note_unused(bool uses_guessed_spawns) {
    std::map<std::string, std::pair<Where, int>> objects;  // By class: the first, and how many.
    for (const auto& [where, label, class_name, markings, is_spawn] : uses_) {
      if ((markings & map_.walls.chosen) != 0 ||
          (is_spawn && (settings_.spawns || uses_guessed_spawns)))
        continue;
      if (label.empty()) {
        ++objects.try_emplace(class_name, where, 0).first->second.second;
      } else {
        problems_.note(where, label + " has no walls, so it is only for drawing");
      }
    }
    std::vector<std::string> known = roles_;
    known.emplace_back("wall");
    known.insert(known.end(), settings_.kinds.begin(), settings_.kinds.end());
    for (const auto& [class_name, found] : objects) {
      const auto& [first, count] = found;
      problems_.note(
          first, fmt::format("only scripts have a use for {} {}; {}",
                             count == 1 ? "1 object" : fmt::format("{} objects", count),
                             class_name.empty() ? "with no class"
                                                : fmt::format(R"(of class "{:.64}")", class_name),
                             nearest_name(class_name, known).empty()
                                 ? "the server knows the classes " + listed(known)
                                 : suggest(class_name, known)));
    }
  }

  // Coordinates far outside any arena are clamped, so that they fit in a Fixed.
  [[nodiscard]] Box box_of(const Rectangle& pixels) const {
    const auto units = [this](double length) {
      constexpr double far = 2.0 * Arena::max_side_units;
      return Fixed{static_cast<std::int32_t>(
          std::lround(std::clamp(length * settings_.scale, -far, far) * Fixed::one))};
    };
    return {{units(pixels.left), units(pixels.top)}, {units(pixels.right), units(pixels.bottom)}};
  }

  // In the order of `Marker::Role`.
  const std::vector<std::string> roles_{"player", "enemy", "pickup"};
  const Document& document_;
  const Element& root_;
  const MapSettings& settings_;
  Problems& problems_;
  std::size_t parts_;
  Tilesets tilesets_;
  Templates templates_;
  Markings markings_;
  std::vector<Selector> spawns_;
  Point cell_;
  Rectangle bounds_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<const Element*> layers_;  // The one being read, and the groups that it is in.
  std::vector<Use> uses_;
  std::vector<Marker> guessed_spawns_;
  std::size_t spawn_points_ = 0;
  Map map_;
};

}  // namespace

std::optional<Map> read_map(const std::filesystem::path& file, const MapSettings& settings,
                            Problems& problems) {
  const auto document = Document::read(file, "map", problems);
  return document ? MapReader(*document, settings, problems).read() : std::nullopt;
}

}  // namespace volley::content::tiled
