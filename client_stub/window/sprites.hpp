// The texture atlas that all shapes come from. It is generated, so the window needs no image files.
#pragma once

#include "client_stub/window/plane.hpp"
#include "client_stub/window/sdl.hpp"

namespace volley::window {

/// Each sprite points along +x. Those from `ship` on are bright outlines around a dark body.
enum class Sprite : std::uint8_t {
  disc,
  glow,
  cross,
  ship,
  triangle,
  diamond,
  pentagon,
  hexagon,
  star,
  bubble,
};

/// A sprite's rectangle in the atlas, including a transparent margin.
struct AtlasRegion {
  /// `half_size`, as a multiple of the shape's radius.
  static constexpr float margin = 1.2F;

  Point centre;
  Point half_size;
};

[[nodiscard]] Owned<SDL_Texture> make_sprites(SDL_Renderer* renderer);
/// SDL has no mipmaps, so each sprite comes in several sizes.
[[nodiscard]] AtlasRegion region_of(Sprite sprite, float radius_pixels);

}  // namespace volley::window
