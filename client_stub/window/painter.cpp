#include "client_stub/window/painter.hpp"

namespace volley::window {
namespace {

SDL_Color to_sdl(Colour colour) {
  return {static_cast<Uint8>(colour.rgb >> 16), static_cast<Uint8>(colour.rgb >> 8),
          static_cast<Uint8>(colour.rgb), static_cast<Uint8>(colour.opacity * UINT8_MAX)};
}

AtlasRegion solid() { return {region_of(Sprite::disc, HUGE_VALF).centre, {}}; }

}  // namespace

Painter::Painter(SDL_Renderer* renderer, std::string font_file)
    : renderer_(renderer),
      sprites_(make_sprites(renderer)),
      typeface_(renderer, std::move(font_file)) {}

void Painter::start_frame(Colour background) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  pixels_ = {static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
  const SDL_Color colour = to_sdl(background);
  SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderClear(renderer_);
}

void Painter::end_frame() {
  flush();
  typeface_.end_frame();
}

void Painter::set_blend(Blend blend) {
  if (blend != blend_) flush();
  blend_ = blend;
}

void Painter::flush() {
  if (triangles_.empty()) return;
  SDL_SetTextureBlendMode(sprites_.get(),
                          blend_ == Blend::additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
  SDL_RenderGeometry(renderer_, sprites_.get(), triangles_.data(),
                     static_cast<int>(triangles_.size()), nullptr, 0);
  triangles_.clear();
}

void Painter::add_vertex(Point place, Point texel, Colour colour) {
  const Point pixel = transform_.to_pixels(place);
  triangles_.push_back({{pixel.x, pixel.y}, to_sdl(colour), {texel.x, texel.y}});
}

void Painter::add_quad(Point centre, Point along, Point across, const AtlasRegion& region,
                       Colour colour) {
  const float reach =
      std::abs(along.x) + std::abs(along.y) + std::abs(across.x) + std::abs(across.y);
  if (!view().grown(reach).holds(centre)) return;
  constexpr std::array<Point, 6> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}};
  for (const auto& [x, y] : corners) {
    add_vertex(centre + along * x + across * y,
               region.centre + Point{region.half_size.x * x, region.half_size.y * y}, colour);
  }
}

void Painter::sprite(Sprite sprite, Point centre, float radius, Colour colour, float angle,
                     float stretch) {
  const Point along = Point::polar(radius * AtlasRegion::margin, angle);
  add_quad(centre, along * stretch, {-along.y, along.x},
           region_of(sprite, radius * transform_.scale), colour);
}

void Painter::fill(Area area, Colour colour) {
  add_quad(area.centre(), {area.size.x / 2, 0}, {0, area.size.y / 2}, solid(), colour);
}

void Painter::frame(Area area, float width, Colour colour) {
  const auto [corner, size] = area;
  fill({corner, {size.x, width}}, colour);
  fill({corner + Point{0, size.y - width}, {size.x, width}}, colour);
  fill({corner, {width, size.y}}, colour);
  fill({corner + Point{size.x - width, 0}, {width, size.y}}, colour);
}

void Painter::bar(Area area, float share, Colour colour) {
  fill(area, palette::white.faded(0.12F));
  // Not `clamp`, so that a NaN share (0 of 0) counts as 0.
  fill({area.corner, {area.size.x * (share > 0 ? std::min(share, 1.0F) : 0), area.size.y}}, colour);
}

// A line is textured with a slice through the middle of the disc sprite, for smooth edges.
void Painter::line(Point from, Point to, float width, Colour colour) {
  const Point along = (to - from) * 0.5F;
  const float length = along.length();
  if (length <= 0) return;
  AtlasRegion region = region_of(Sprite::disc, width / 2 * transform_.scale);
  region.half_size.x = 0;
  add_quad(from + along, along,
           Point{-along.y, along.x} * (width / 2 * AtlasRegion::margin / length), region, colour);
}

int Painter::steps_of(float radius, float sweep) const {
  return 2 + static_cast<int>(std::sqrt(std::max(radius * transform_.scale, 0.0F)) * sweep * 0.8F);
}

void Painter::arc(Point centre, float radius, float width, Colour colour, float first,
                  float sweep) {
  if (!view().grown(radius + width).holds(centre)) return;
  const int steps = steps_of(radius, sweep);
  const float step = sweep / static_cast<float>(steps);
  for (int index = 0; index < steps; ++index) {
    const float angle = first + step * static_cast<float>(index);
    line(centre + Point::polar(radius, angle), centre + Point::polar(radius, angle + step), width,
         colour);
  }
}

void Painter::slice(Point centre, float radius, float first, float sweep, Colour inner,
                    Colour outer) {
  if (!view().grown(radius).holds(centre)) return;
  const int steps = steps_of(radius, sweep);
  const float step = sweep / static_cast<float>(steps);
  for (int index = 0; index < steps; ++index) {
    const float angle = first + step * static_cast<float>(index);
    add_vertex(centre, solid().centre, inner);
    add_vertex(centre + Point::polar(radius, angle), solid().centre, outer);
    add_vertex(centre + Point::polar(radius, angle + step), solid().centre, outer);
  }
}

float Painter::text(const std::string& words, Point place, float height, Colour colour, Align align,
                    float room) {
  if (!view().grown(200).holds(place)) return 0;
  const Typeface::Line& line =
      typeface_.line(words, std::max(static_cast<int>(std::lround(height * transform_.scale)), 1));
  if (!line.texture) return 0;
  flush();
  const Point size = line.size * std::min(room * transform_.scale / line.size.x, 1.0F);
  const Point corner =
      transform_.to_pixels(place) - Point{size.x * static_cast<float>(align), size.y} * 0.5F;
  const SDL_FRect target{std::round(corner.x), std::round(corner.y), size.x, size.y};
  const SDL_Color tint = to_sdl(colour);
  SDL_SetTextureColorMod(line.texture.get(), tint.r, tint.g, tint.b);
  SDL_SetTextureAlphaMod(line.texture.get(), tint.a);
  SDL_RenderCopyF(renderer_, line.texture.get(), nullptr, &target);
  return size.x / transform_.scale;
}

}  // namespace volley::window
