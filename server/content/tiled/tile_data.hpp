// Decodes a tile layer: CSV, or base64 that is plain, zlib or gzip.
#pragma once

#include "server/content/tiled/element.hpp"

namespace volley::content::tiled {

/// Returns exactly `count` global tile ids, with their flip bits. After a mistake, reports it and
/// returns an empty list.
[[nodiscard]] std::vector<std::uint32_t> read_tile_ids(const Document& document,
                                                       const Element& layer, std::size_t count);

}  // namespace volley::content::tiled
