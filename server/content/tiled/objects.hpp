// A map's objects as scripts see them.
#pragma once

#include "server/content/tiled/selector.hpp"
#include "server/content/tiled/shapes.hpp"
#include "server/sim/definitions/map_object.hpp"

namespace volley::content::tiled {

/// An object's further properties are left out.
constexpr std::size_t max_object_properties = 64;

/// The outline is in the map's pixels, each of which is `scale` units.
[[nodiscard]] sim::MapObject describe_object(const Document& document, const Piece& piece,
                                             const Outline& outline, double scale);

/// About how much memory it takes.
[[nodiscard]] std::size_t bytes_of(const sim::MapObject& object);

}  // namespace volley::content::tiled
