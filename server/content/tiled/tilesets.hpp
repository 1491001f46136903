// A map's tilesets, embedded or external, and what each tile in them means to the server.
#pragma once

#include <list>

#include "server/content/tiled/shapes.hpp"

namespace volley::content::tiled {

/// A tile as it is used, which may be flipped.
struct Tile {
  std::string class_name;
  /// The shapes from Tiled's collision editor, in fractions of the tile from 0 to 1.
  std::vector<Rectangle> shapes;
  Point size;
  Point offset;
  /// A tile object's origin, relative to its top left corner, as a fraction of its size.
  Point anchor;
};

class Tilesets {
 public:
  /// `map` must outlive this object.
  Tilesets(const Document& map, Problems& problems);

  /// Null if no tileset has the id. A tile's mistakes are reported only once it is used.
  [[nodiscard]] const Tile* find(std::uint32_t global_id);
  /// The number of different tiles that `find` has returned. Each flipped variant counts as one.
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
