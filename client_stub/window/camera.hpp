// Follows the player, a little ahead of their aim.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/plane.hpp"

namespace volley::window {

class Camera {
 public:
  void update(const Mirror& mirror, Point window_pixels, float seconds);

  [[nodiscard]] Lens lens() const { return lens_; }

 private:
  Lens lens_;
  std::optional<Point> centre_;
  float shake_ = 0;
  float shake_angle_ = 0;
};

}  // namespace volley::window
