// Selectors, such as "layer:Walls", which pick out tiles and objects of a map.
#pragma once

#include <map>
#include <set>
#include <span>

#include "server/content/tiled/tilesets.hpp"

namespace volley::content::tiled {

/// A tile in a layer, or an object.
struct Piece {
  std::span<const Element* const> layers;  // Its groups from the outermost, and last its layer.
  const Element* object = nullptr;         // Null for a tile in a layer.
  const Tile* tile = nullptr;              // Null for an object that shows none.

  /// In lower case. An object with none has its tile's.
  [[nodiscard]] std::string class_name() const;
};

struct Selector {
  enum class Type : std::uint8_t { layer, class_name, name, property, shapes };
  enum class Match : std::uint8_t { none, by_layer, itself };

  /// Returns `nullopt` if the text is no selector.
  [[nodiscard]] static std::optional<Selector> parse(std::string_view text);
  /// Without its `layer`.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] Match match(const Piece& piece) const;
  [[nodiscard]] Match match_alone(const Piece& piece) const;  // Whatever its `layer`.

  Type type = Type::layer;
  std::string name;  // Its case does not matter.
  /// If it was written after "layer:NAME & ", it matches only there.
  std::optional<std::string> layer;
  /// What each layer says of a property. Looking it up goes through all of the layer's objects.
  mutable std::map<const Element*, std::string_view> layer_values;
};

/// Adds the text of each selector that names the layer, the object or the tile.
void list_selectors(const Element& element, std::set<std::string>& texts);

}  // namespace volley::content::tiled
