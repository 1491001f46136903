// A map's tilesets, embedded or external, and what each tile in them means to the server.
#pragma once

#include <list>

#include "server/content/tiled/shapes.hpp"

namespace volley::content::tiled {

/// A tile as it is used, which may be flipped.
struct Tile {
  std::string class_name;
  /// From Tiled's collision editor, as parts of the tile from 0 to 1.
  std::vector<Rectangle> shapes;
  Point size;
  Point offset;
  /// The part of its size by which a tile object's place lies from its top left corner.
  Point anchor;
};

class Tilesets {
 public:
  /// The map must outlive it.
  Tilesets(const Document& map, Problems& problems);

  /// Null if no tileset has the id. A tile's mistakes are reported only once it is used.
  [[nodiscard]] const Tile* find(std::uint32_t global_id);
  /// How many have been found, each flip as one.
  [[nodiscard]] std::size_t tiles_used() const { return used_.size(); }
  /// Whether every tileset could be read.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  struct Tileset {
    const Document* document = nullptr;
    const Element* element = nullptr;
    const Element* offset = nullptr;
    std::map<std::int64_t, const Element*> tiles;
  };

  void add(std::int64_t first_id, const Document& document, const Element& element);
  [[nodiscard]] Tile read_tile(const Tileset& tileset, const Element* tile) const;

  const Document& map_;
  std::list<Document> files_;
  std::map<std::int64_t, Tileset> by_first_id_;
  std::map<std::uint32_t, Tile> used_;
  bool is_whole_ = true;
};

}  // namespace volley::content::tiled
