#include "server/http/assets.hpp"

#include <algorithm>
#include <array>

namespace volley::http {
namespace {

struct Asset {
  std::string_view path;
  std::string_view content;
};

constexpr auto assets = std::to_array<Asset>({
#include <volley_assets.inc>
});

// Should a name ever get into the page as markup, it can still run and load nothing.
constexpr std::string_view page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'";

std::string type_of(std::string_view path) {
  if (path.ends_with(".html")) return "text/html";
  if (path.ends_with(".js")) return "text/javascript";
  if (path.ends_with(".css")) return "text/css";
  return path.ends_with(".svg") ? "image/svg+xml" : "application/yaml";
}

}  // namespace

std::optional<Response> asset_at(std::string_view path) {
  if (path == "/") path = "/inspector/index.html";
  const auto* asset = std::ranges::find(assets, path, &Asset::path);
  if (asset == assets.end()) return std::nullopt;
  return Response{.content_type = type_of(path) + "; charset=utf-8",
                  .body = std::string(asset->content),
                  .headers = {{"Content-Security-Policy", std::string(page_policy)}}};
}

}  // namespace volley::http
