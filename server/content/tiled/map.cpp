#include "server/content/tiled/map.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/motion/arena.hpp"
#include "server/content/tiled/tile_data.hpp"
#include "server/content/tiled/tilesets.hpp"
#include "server/content/tiled/wall_list.hpp"

namespace volley::content::tiled {
namespace {

constexpr double max_tiles_per_side = 2048;
constexpr std::size_t max_different_tiles = 1 << 17;
constexpr std::size_t max_markers = 1024;
constexpr Rectangle whole_tile{0, 0, 1, 1};

// What a layer inherits from the groups that contain it.
struct Inherited {
  Point offset;
  bool is_walls = false;
};

class MapReader {
 public:
  MapReader(const Document& document, double scale, Problems& problems)
      : document_(document),
        root_(document.root()),
        scale_(scale),
        problems_(problems),
        tilesets_(document, problems) {}

  std::optional<Map> read() {
    if (!read_size() || !tilesets_.is_whole()) return std::nullopt;
    read_layers(root_, {});
    for (const auto& [class_name, unused] : unused_) note_unused(class_name, unused);

    const bool has_overflowed = walls_.has_overflowed();
    map_.walls = std::move(walls_).joined();
    if (has_overflowed || map_.walls.size() > Walls::max_boxes) {
      document_.complain(root_, fmt::format("its walls make more than {} rectangles; simplify them",
                                            Walls::max_boxes));
      return std::nullopt;
    }
    return std::move(map_);
  }

 private:
  struct Unused {
    const Element* first = nullptr;
    int count = 0;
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
    const Point size{columns_ * cell_.x * scale_, rows_ * cell_.y * scale_};
    if (std::min(size.x, size.y) < Arena::min_side_units ||
        std::max(size.x, size.y) > Arena::max_side_units) {
      return refuse(fmt::format(
          "it is {} x {} units, and each side must be {} to {}; resize it, or set arena.scale",
          size.x, size.y, Arena::min_side_units, Arena::max_side_units));
    }
    map_.size = box_of({0, 0, columns_ * cell_.x, rows_ * cell_.y}).high;
    return true;
  }

  // NOLINTNEXTLINE(misc-no-recursion): bounded by max_depth.
  void read_layers(const Element& group, const Inherited& outer) {
    for (const Element& layer : group.children) {
      const Inherited inherited{.offset = {outer.offset.x + document_.number(layer, "offsetx"),
                                           outer.offset.y + document_.number(layer, "offsety")},
                                .is_walls = outer.is_walls || layer.class_name() == "wall" ||
                                            lower_case(layer.get("name")) == "walls"};
      if (layer.tag == "group") {
        read_layers(layer, inherited);
      } else if (layer.tag == "objectgroup") {
        for (const Element& object : layer.children) {
          if (object.tag == "object") read_object(object, inherited);
        }
      } else if (layer.tag == "imagelayer" ||
                 (layer.tag == "layer" && !read_tiles(layer, inherited))) {
        problems_.note(document_.where(layer),
                       layer.label() + " has no walls, so it is only for drawing");
      }
    }
  }

  // Returns true if the layer has any walls.
  bool read_tiles(const Element& layer, const Inherited& inherited) {
    const std::size_t count = static_cast<std::size_t>(columns_) * rows_;
    if (!take_tiles(count)) return false;
    const std::vector<std::uint32_t> ids = read_tile_ids(document_, layer, count);
    bool has_walls = false;
    for (int at = 0; at < std::ssize(ids) && !walls_.has_overflowed(); ++at) {
      if (ids[at] == 0) continue;
      const Tile* tile = find_tile(layer, ids[at]);
      if (tile == nullptr || !take_tiles(tile->shapes.size())) break;
      const int row = at / columns_;
      const Rectangle cell =
          Rectangle::at({at % columns_ * cell_.x, row * cell_.y}, cell_).moved(inherited.offset);
      // A tile that is larger than its cell stands on the cell's bottom left corner.
      const Rectangle frame =
          Rectangle::at({cell.left, cell.bottom - tile->size.y}, tile->size).moved(tile->offset);
      for (const Rectangle& shape : tile->shapes) walls_.add(box_of(shape.within(frame)));
      const bool is_solid = inherited.is_walls || tile->class_name == "wall";
      if (is_solid && tile->shapes.empty()) walls_.add(box_of(cell));
      has_walls = has_walls || is_solid || !tile->shapes.empty();
    }
    return has_walls;
  }

  bool take_tiles(std::size_t count) {
    if (problems_.files().take_tiles(count)) return true;
    document_.complain(root_, fmt::format("a game's maps may have {} tiles and collision shapes in "
                                          "all their layers; merge some",
                                          FileReader::max_tiles));
    return false;
  }

  const Tile* find_tile(const Element& user, std::uint32_t id) {
    if (tilesets_.tiles_used() > max_different_tiles) {
      document_.complain(root_, fmt::format("it uses more than {} different tiles; use fewer",
                                            max_different_tiles));
      return nullptr;
    }
    const Tile* tile = tilesets_.find(id);
    if (tile == nullptr)
      document_.complain(user, "it uses a tile that is in no tileset; replace that tile in Tiled");
    return tile;
  }

  void read_object(const Element& object, const Inherited& inherited) {
    if (!object.get("template").empty()) {
      document_.complain(object,
                         "templates are not supported; select it in Tiled and choose Detach");
      return;
    }
    std::string class_name = object.class_name();
    Rectangle frame = extent_of(document_, object);
    std::vector<Rectangle> shapes;
    if (const auto id = static_cast<std::uint32_t>(std::llround(document_.number(object, "gid")));
        id != 0) {
      const Tile* tile = find_tile(object, id);
      if (tile == nullptr || !take_tiles(tile->shapes.size())) return;
      frame = frame_of(object, *tile);
      shapes = tile->shapes;
      if (class_name.empty()) class_name = tile->class_name;
    }

    const auto placed = [&](const Rectangle& part) {
      const auto area = place_with(document_, object, part.within(frame));
      return area ? std::optional(box_of(area->moved(inherited.offset))) : std::nullopt;
    };
    if (const auto role = std::ranges::find(roles_, class_name); role != roles_.end()) {
      add_marker(object, static_cast<Marker::Role>(role - roles_.begin()), placed(whole_tile));
    } else if (class_name == "wall" || !shapes.empty() ||
               (inherited.is_walls && class_name.empty())) {
      if (shapes.empty()) shapes.push_back(whole_tile);
      for (const Rectangle& shape : shapes) add_wall(object, placed(shape));
    } else if (Unused& unused = unused_[class_name]; unused.count++ == 0) {
      unused.first = &object;
    }
  }

  [[nodiscard]] Rectangle frame_of(const Element& object, const Tile& tile) const {
    const Point given = extent_of(document_, object).size();
    const Point size{given.x > 0 ? given.x : tile.size.x, given.y > 0 ? given.y : tile.size.y};
    return Rectangle::at({size.x * (tile.offset.x / tile.size.x - tile.anchor.x),
                          size.y * (tile.offset.y / tile.size.y - tile.anchor.y)},
                         size);
  }

  void add_wall(const Element& object, const std::optional<Box>& wall) {
    if (!wall) return;
    if (wall->empty())
      document_.complain(object, "a wall needs a width and a height; draw a rectangle");
    walls_.add(*wall);
  }

  void add_marker(const Element& object, Marker::Role role, const std::optional<Box>& area) {
    if (!area) return;
    const Box with_edges = Box::around(area->low, area->high);
    if (!with_edges.overlaps(Box::around({}, map_.size))) {
      document_.complain(object, "it lies outside the map; move it inside");
    } else if (map_.markers.size() == max_markers) {
      document_.complain(
          root_, fmt::format("it has more than {} spawn points; use rectangles", max_markers));
    } else {
      map_.markers.push_back({.role = role,
                              .name = std::string(object.get("name")),
                              .team = std::string(object.property("team")),
                              .area = with_edges,
                              .where = document_.where(object),
                              .label = object.label()});
    }
  }

  void note_unused(const std::string& class_name, const Unused& unused) {
    std::vector<std::string> known = roles_;
    known.emplace_back("wall");
    const std::string objects =
        unused.count == 1 ? "1 object" : fmt::format("{} objects", unused.count);
    const std::string kind =
        class_name.empty() ? "with no class" : fmt::format(R"(of class "{:.64}")", class_name);
    const std::string meant = nearest_name(class_name, known);
    problems_.note(document_.where(*unused.first),
                   fmt::format("the server has no use for {} {}; {}", objects, kind,
                               meant.empty() ? "it knows the classes " + listed(known)
                                             : suggest(class_name, known)));
  }

  // Coordinates far outside any arena are clamped, so that they fit in a Fixed.
  [[nodiscard]] Box box_of(const Rectangle& pixels) const {
    const auto units = [this](double length) {
      constexpr double far = 2.0 * Arena::max_side_units;
      return Fixed{static_cast<std::int32_t>(
          std::lround(std::clamp(length * scale_, -far, far) * Fixed::one))};
    };
    return {{units(pixels.left), units(pixels.top)}, {units(pixels.right), units(pixels.bottom)}};
  }

  const std::vector<std::string> roles_{"player", "enemy",
                                        "pickup"};  // In the order of Marker::Role.
  const Document& document_;
  const Element& root_;
  double scale_;
  Problems& problems_;
  Tilesets tilesets_;
  Point cell_;
  int columns_ = 0;
  int rows_ = 0;
  WallList walls_;
  std::map<std::string, Unused> unused_;
  Map map_;
};

}  // namespace

std::optional<Map> read_map(const std::filesystem::path& file, double scale, Problems& problems) {
  const auto document = Document::read(file, "map", problems);
  return document ? MapReader(*document, scale, problems).read() : std::nullopt;
}

}  // namespace volley::content::tiled
