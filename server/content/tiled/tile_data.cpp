#include "server/content/tiled/tile_data.hpp"

#include <charconv>

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include "protocol/link/crypto.hpp"

namespace volley::content::tiled {
namespace {

using Ids = std::optional<std::vector<std::uint32_t>>;
using ByteList = std::optional<std::vector<std::uint8_t>>;

constexpr std::size_t id_bytes = 4;

Ids ids_from_csv(const std::string& text) {
  constexpr std::string_view separators = ", \t\r\n";
  std::vector<std::uint32_t> ids;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string::npos;) {
    const auto [stop, error] =
        std::from_chars(&text[at], text.c_str() + text.size(), ids.emplace_back());
    if (error != std::errc()) return std::nullopt;
    at = stop - text.c_str();
  }
  return ids;
}

// Inflates to at most `size` bytes, so that a small file cannot expand hugely.
ByteList inflated(const std::vector<std::uint8_t>& packed, std::size_t size) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  std::vector<std::uint8_t> bytes(size);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(size)};
  const bool is_whole =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  return is_whole ? ByteList(std::move(bytes)) : std::nullopt;
}

Ids ids_from_base64(std::string text, bool is_compressed, std::size_t count) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  ByteList bytes = link::from_base64(text);
  if (bytes && is_compressed) bytes = inflated(*bytes, count * id_bytes);
  if (!bytes || bytes->size() % id_bytes != 0) return std::nullopt;
  std::vector<std::uint32_t> ids(bytes->size() / id_bytes);
  for (std::size_t at = 0; at < bytes->size(); ++at) {
    ids[at / id_bytes] |= std::uint32_t{(*bytes)[at]} << 8 * (at % id_bytes);
  }
  return ids;
}

}  // namespace

std::vector<std::uint32_t> read_tile_ids(const Document& document, const Element& layer,
                                         std::size_t count) {
  const Element none;
  const Element& data = layer.child("data") != nullptr ? *layer.child("data") : none;
  const std::string_view encoding = data.get("encoding");
  const std::string_view compression = data.get("compression");
  const bool is_csv = encoding.empty() || encoding == "csv";
  const bool is_compressed = compression == "zlib" || compression == "gzip";
  if ((!is_csv && encoding != "base64") || (!compression.empty() && !is_compressed)) {
    document.complain(
        layer,
        fmt::format("the format {:.20} {:.20} is not supported; in the map's properties, set "
                    "Tile Layer Format to CSV, or to Base64 with zlib, gzip or no compression",
                    encoding, compression));
    return {};
  }
  Ids ids = is_csv ? ids_from_csv(data.text) : ids_from_base64(data.text, is_compressed, count);
  if (ids && ids->size() == count) return std::move(*ids);
  document.complain(
      layer,
      fmt::format("its data is damaged, or is not {} tiles; save the map again from Tiled", count));
  return {};
}

}  // namespace volley::content::tiled
