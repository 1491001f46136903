// Everything that is drawn over the world, on a plane that is 720 units high in any window.
#pragma once

#include "client_stub/window/notices.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

struct Hud {
  [[nodiscard]] static ViewTransform transform_for(Point window_pixels);
  /// Returns the number, from 1, of the choice card at that pixel, or `nullopt`.
  [[nodiscard]] std::optional<int> choice_at(Point pixel, Point window_pixels) const;

  void draw(Painter& painter, const Mirror& mirror) const;

  Notices notices;
  bool shows_overlay = true;
  bool shows_help = true;
};

}  // namespace volley::window
