// The one texture that all shapes come from. It is computed, so the window needs no image files.
#pragma once

#include "client_stub/window/plane.hpp"
#include "client_stub/window/sdl.hpp"

namespace volley::window {

/// Each points along +x. From `ship` on they are bright outlines around a dark body.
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

/// Where a sprite is in the texture. `reach` is from its centre to its edge, with a clear margin.
struct Cutout {
  /// The reach, as a multiple of the shape's radius.
  static constexpr float margin = 1.2F;

  Point centre;
  Point reach;
};

[[nodiscard]] Owned<SDL_Texture> make_sprites(SDL_Renderer* renderer);
/// SDL has no mipmaps, so each sprite comes in several sizes.
[[nodiscard]] Cutout cutout_of(Sprite sprite, float radius_pixels);

}  // namespace volley::window
