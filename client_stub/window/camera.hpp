// The camera, which follows the player and leads a little in the direction of their aim. A
// spectator who follows nobody sees the whole arena.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/plane.hpp"

namespace volley::window {

class Camera {
 public:
  void update(const Mirror& mirror, Point window_pixels, float seconds);

  [[nodiscard]] ViewTransform transform() const { return transform_; }

 private:
  ViewTransform transform_;
  std::optional<Point> centre_;
  float shake_ = 0;
  float shake_angle_ = 0;
};

}  // namespace volley::window
