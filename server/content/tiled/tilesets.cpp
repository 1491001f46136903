#include "server/content/tiled/tilesets.hpp"

#include <cmath>

#include <fmt/format.h>

#include "server/content/text_file.hpp"

namespace volley::content::tiled {
namespace {

constexpr std::size_t max_tilesets = 256;
constexpr std::size_t max_shapes_in_tile = 64;

constexpr std::uint32_t flipped_horizontally = 1U << 31;
constexpr std::uint32_t flipped_vertically = 1U << 30;
constexpr std::uint32_t flipped_diagonally = 1U << 29;
// The fourth flag bit rotates hexagonal tiles, and Tiled may leave it set in any map.
constexpr std::uint32_t id_mask = (1U << 28) - 1;

// The diagonal flip comes first.
void flip(Tile& tile, std::uint32_t bits) {
  if ((bits & flipped_diagonally) != 0) std::swap(tile.size.x, tile.size.y);
  for (Rectangle& shape : tile.shapes) {
    if ((bits & flipped_diagonally) != 0)
      shape = {shape.top, shape.left, shape.bottom, shape.right};
    if ((bits & flipped_horizontally) != 0)
      shape = {1 - shape.right, shape.top, 1 - shape.left, shape.bottom};
    if ((bits & flipped_vertically) != 0)
      shape = {shape.left, 1 - shape.bottom, shape.right, 1 - shape.top};
  }
}

Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") alignment = "bottomleft";
  const auto part = [](bool is_start, bool is_end) {
    return (is_start ? 0 : 0.5) + (is_end ? 0.5 : 0);
  };
  return {part(alignment.ends_with("left"), alignment.ends_with("right")),
          part(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

// In a tileset that is a collection of images, each tile's own image sets its size.
Point size_of(const Document& document, const Element& tileset, const Element* tile) {
  Point size{document.number(tileset, "tilewidth"), document.number(tileset, "tileheight")};
  for (const Element* own : {tile != nullptr ? tile->child("image") : nullptr, tile}) {
    if (own != nullptr)
      size = {document.number(*own, "width", size.x), document.number(*own, "height", size.y)};
  }
  return {std::max(size.x, 1.0), std::max(size.y, 1.0)};
}

}  // namespace

Tilesets::Tilesets(const Document& map, Problems& problems, std::size_t& parts)
    : map_(map), problems_(problems) {
  for (const Element& tileset : map.root().children) {
    if (tileset.tag != "tileset") continue;
    const std::int64_t first_id = std::llround(map.number(tileset, "firstgid", 1));
    const std::string source(tileset.get("source"));
    if (source.empty()) {
      add(first_id, map, tileset);
      continue;
    }
    std::optional<Document> file;
    try {
      if (files_.size() == max_tilesets)
        throw BadGame("a map may have up to 256 external tilesets");
      file = Document::read(path_from(map.file(), source), "tileset", problems, parts);
    } catch (const BadGame& unreadable) {
      map.complain(tileset, unreadable.what());
    }
    is_whole_ = is_whole_ && file;
    if (!file) continue;
    parts += file->parts();
    const Document& kept = files_.emplace_back(std::move(*file));
    add(first_id, kept, kept.root());
  }
}

void Tilesets::add(std::int64_t first_id, const Document& document, const Element& element) {
  Tileset& tileset = by_first_id_[first_id] = {
      .document = &document, .element = &element, .offset = element.child("tileoffset")};
  for (const Element& tile : element.children) {
    if (tile.tag == "tile") tileset.tiles[std::llround(document.number(tile, "id"))] = &tile;
  }
}

const Tile* Tilesets::find(std::uint32_t global_id) {
  if (const auto known = used_.find(global_id); known != used_.end()) return &known->second;
  const auto next = by_first_id_.upper_bound(global_id & id_mask);
  if (next == by_first_id_.begin()) return nullptr;
  const auto& [first_id, tileset] = *std::prev(next);
  const std::int64_t id = (global_id & id_mask) - first_id;
  const auto described = tileset.tiles.find(id);
  const Element* element = described != tileset.tiles.end() ? described->second : nullptr;
  const double count = tileset.document->number(*tileset.element, "tilecount", UINT16_MAX);
  if (element == nullptr && static_cast<double>(id) >= count) return nullptr;

  Tile tile = read_tile(tileset, element);
  flip(tile, global_id);
  return &(used_[global_id] = std::move(tile));
}

Tile Tilesets::read_tile(const Tileset& tileset, const Element* tile) const {
  const Document& document = *tileset.document;
  const Element& set = *tileset.element;
  Tile read{.element = tile,
            .class_name = tile != nullptr ? tile->class_name() : "",
            .size = size_of(document, set, tile),
            .anchor = anchor_of(set.get("objectalignment"))};
  if (const Element* offset = tileset.offset) {
    read.offset = {document.number(*offset, "x"), document.number(*offset, "y")};
  }
  if (const Element* collision = tile != nullptr ? tile->child("objectgroup") : nullptr) {
    const Rectangle to_parts{0, 0, 1 / read.size.x, 1 / read.size.y};
    const Point cell{read.size.x * shape_cell, read.size.y * shape_cell};
    // A shape may reach beyond its tile.
    const Rectangle clip{-read.size.x * 4, -read.size.y * 4, read.size.x * 5, read.size.y * 5};
    std::size_t count = 0;
    for (const Element& object : collision->children) {
      if (object.tag != "object" || object.child("point") != nullptr) continue;
      const Outline outline = outline_of(document, object, extent_of(document, object));
      if (++count > max_shapes_in_tile ||
          !problems_.files().take_tiles(cost_of(outline, cell, clip)))
        break;
      for (const Rectangle& shape : rectangles_of(outline, cell, clip))
        read.shapes.push_back(shape.within(to_parts));
    }
    if (count > max_shapes_in_tile) {
      document.complain(*tile, fmt::format("it has more than {} collision shapes; join some",
                                           max_shapes_in_tile));
      read.shapes.clear();
    }
    if (set.get("fillmode") == "preserve-aspect-fit") {
      document.complain(
          set, "collision shapes are not supported with this Fill Mode; set it to Stretch");
    }
  }
  if (set.get("tilerendersize") == "grid" && map_.root().tag == "map") {
    read.size = {map_.number(map_.root(), "tilewidth"), map_.number(map_.root(), "tileheight")};
  }
  return read;
}

}  // namespace volley::content::tiled
