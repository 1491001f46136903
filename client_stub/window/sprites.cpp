#include "client_stub/window/sprites.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace volley::window {
namespace {

constexpr int cell_pixels = 128;
constexpr int sprite_count = static_cast<int>(Sprite::bubble) + 1;
constexpr std::array sprite_radii{5.0F, 12.0F, 26.0F, 52.0F};
constexpr int sheet_width = cell_pixels * sprite_count;
constexpr int sheet_height = cell_pixels * sprite_radii.size();

// The signed distance from the line through `a` and `b`, positive to its right.
float distance_to_edge(Point point, Point a, Point b) {
  const Point way = b - a;
  return ((point.x - a.x) * way.y - (point.y - a.y) * way.x) / way.length();
}

float distance_to_star(Point point, int corners, float waist) {
  const float sector = full_turn / static_cast<float>(corners);
  const Point folded =
      Point::polar(point.length(), std::abs(std::remainder(point.angle(), sector)));
  return distance_to_edge(folded, {1, 0}, Point::polar(waist, sector / 2));
}

float distance_to_polygon(Point point, int corners) {
  return distance_to_star(point, corners, std::cos(full_turn / 2 / static_cast<float>(corners)));
}

// The signed distance from a shape of radius 1, positive outside.
float distance_to_shape(Sprite sprite, Point point) {
  const Point folded{point.x, std::abs(point.y)};
  switch (sprite) {
    case Sprite::cross: {
      const auto [near, far] = std::minmax({std::abs(point.x), folded.y});
      return std::max(near - 0.3F, far - 1);
    }
    case Sprite::ship: {
      constexpr Point wing{-0.75F, 0.75F};
      return std::max(distance_to_edge(folded, {1, 0}, wing),
                      distance_to_edge(folded, wing, {-0.35F, 0}));
    }
    case Sprite::triangle: return distance_to_polygon(point, 3);
    case Sprite::diamond: return distance_to_polygon(point, 4);
    case Sprite::pentagon: return distance_to_polygon(point, 5);
    case Sprite::hexagon: return distance_to_polygon(point, 6);
    case Sprite::star: return distance_to_star(point, 6, 0.6F);
    default: return point.length() - 1;
  }
}

SDL_Color texel_of(Sprite sprite, Point offset, float radius) {
  const auto level = [](float share) {
    return static_cast<Uint8>(std::clamp(share, 0.0F, 1.0F) * UINT8_MAX);
  };
  const float inside = -distance_to_shape(sprite, offset * (1 / radius)) * radius;
  if (sprite == Sprite::glow) {
    const float nearness = std::max(inside / radius, 0.0F);
    return {UINT8_MAX, UINT8_MAX, UINT8_MAX, level(nearness * nearness)};
  }
  const float outline = std::max(radius * 0.12F, 1.6F);
  const Uint8 grey = level(sprite < Sprite::ship ? 1 : std::max(outline - inside + 0.5F, 0.3F));
  return {grey, grey, grey, level(inside + 0.5F)};
}

}  // namespace

Owned<SDL_Texture> make_sprites(SDL_Renderer* renderer) {
  const auto from_centre = [](int at) {
    return static_cast<float>(at % cell_pixels) - (cell_pixels - 1) / 2.0F;
  };
  std::vector<SDL_Color> texels;
  texels.reserve(sheet_width * sheet_height);
  for (int y = 0; y < sheet_height; ++y) {
    for (int x = 0; x < sheet_width; ++x) {
      texels.push_back(texel_of(static_cast<Sprite>(x / cell_pixels),
                                {from_centre(x), from_centre(y)}, sprite_radii[y / cell_pixels]));
    }
  }
  auto texture = own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                       sheet_width, sheet_height),
                     SDL_DestroyTexture, "make a texture");
  SDL_UpdateTexture(texture.get(), nullptr, texels.data(), sheet_width * sizeof(SDL_Color));
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  return texture;
}

AtlasRegion region_of(Sprite sprite, float radius_pixels) {
  std::size_t row = 0;
  while (row + 1 < sprite_radii.size() && sprite_radii[row] * 1.3F < radius_pixels) ++row;
  const float half_size = sprite_radii[row] * AtlasRegion::margin;
  return {{(static_cast<float>(sprite) + 0.5F) / sprite_count,
           (static_cast<float>(row) + 0.5F) / sprite_radii.size()},
          {half_size / sheet_width, half_size / sheet_height}};
}

}  // namespace volley::window
