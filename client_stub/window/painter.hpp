// Draws shapes and text through a view transform. Shapes are batched, so thousands take one SDL
// call.
#pragma once

#include <array>
#include <vector>

#include "client_stub/window/palette.hpp"
#include "client_stub/window/sprites.hpp"
#include "client_stub/window/typeface.hpp"

namespace volley::window {

class Painter {
 public:
  enum class Blend : std::uint8_t { normal, additive };
  /// Which point of a line of text is at the given position. Text is always centred vertically.
  enum class Align : std::uint8_t { left, centre, right };

  Painter(SDL_Renderer* renderer, std::string font_file);

  void start_frame(Colour background);
  void end_frame();

  void set_transform(ViewTransform transform) { transform_ = transform; }
  void set_blend(Blend blend);
  /// The window's size in pixels.
  [[nodiscard]] Point pixels() const { return pixels_; }
  /// The visible area, in the current transform's units.
  [[nodiscard]] Area view() const { return {transform_.origin, pixels_ * (1 / transform_.scale)}; }

  /// `stretch` lengthens the sprite along its angle.
  void sprite(Sprite sprite, Point centre, float radius, Colour colour, float angle = 0,
              float stretch = 1);
  void fill(Area area, Colour colour);
  void frame(Area area, float width, Colour colour);
  void bar(Area area, float share, Colour colour);
  void line(Point from, Point to, float width, Colour colour);
  void arc(Point centre, float radius, float width, Colour colour, float first = 0,
           float sweep = full_turn);
  /// A slice of a disc, whose colour runs from the centre to the rim.
  void slice(Point centre, float radius, float first, float sweep, Colour inner, Colour outer);
  /// Draws a line of text, shrunk to fit if it is wider than `room`. Returns its width.
  float text(const std::string& words, Point place, float height, Colour colour,
             Align align = Align::left, float room = HUGE_VALF);

 private:
  void add_quad(Point centre, Point along, Point across, const AtlasRegion& region, Colour colour);
  void add_vertex(Point place, Point texel, Colour colour);
  [[nodiscard]] int steps_of(float radius, float sweep) const;
  void flush();

  SDL_Renderer* renderer_;
  Owned<SDL_Texture> sprites_;
  Typeface typeface_;
  ViewTransform transform_;
  Point pixels_;
  Blend blend_ = Blend::normal;
  std::vector<SDL_Vertex> triangles_;
};

}  // namespace volley::window
