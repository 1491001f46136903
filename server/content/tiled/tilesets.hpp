// A map's tilesets, embedded or external, and what each tile in them means to the server.
#pragma once

#include <list>

#include "server/content/tiled/shapes.hpp"

namespace volley::content::tiled {

/// A tile as it is used, which may be flipped.
struct Tile {
  const Element* element = nullptr;  // Null if its tileset says nothing of it.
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
  /// `map` must outlive this object. It may be a template, which has a tileset too.
  /// `parts` counts those of all the files that the map has led to.
  Tilesets(const Document& map, Problems& problems, std::size_t& parts);

  /// Null if no tileset has the id. A tile's mistakes are reported only once it is used.
  [[nodiscard]] const Tile* find(std::uint32_t global_id);
  /// The number of different tiles that `find` has returned. Each flipped variant counts as one.
  [[nodiscard]] std::size_t tiles_used() const { return used_.size(); }
  /// Visits the `Element` of every tile that a tileset describes, used or not.
  template <class Visit>
  void for_each_described(Visit visit) const {
    for (const auto& [first_id, tileset] : by_first_id_) {
      for (const auto& [id, tile] : tileset.tiles) visit(*tile);
    }
  }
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
  Problems& problems_;
  std::list<Document> files_;
  std::map<std::int64_t, Tileset> by_first_id_;
  std::map<std::uint32_t, Tile> used_;
  bool is_whole_ = true;
};

}  // namespace volley::content::tiled
