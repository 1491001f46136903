// Cosmetic effects: sparks, trails, beams, shock waves and damage numbers.
#pragma once

#include <random>

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

class Effects {
 public:
  /// Ages the existing effects, and starts new ones for the frame's events.
  void update(const Mirror& mirror, float seconds);
  void draw(Painter& painter) const;

 private:
  struct Effect {
    enum class Shape : std::uint8_t { spark, puff, wave, beam, lightning, number };

    Shape shape = Shape::spark;
    Point place;
    Point way;  // Its velocity, or from a beam's start to its end.
    float size = 0;
    Colour colour;
    float lifetime = 0;
    float age = 0;
  };

  void add(const Effect& effect);
  void add_sparks(Point place, int count, float speed, Colour colour);
  void add_event(const volley_event& event, const Mirror& mirror);
  void add_trails(const Mirror& mirror);
  [[nodiscard]] float between(float least, float most);

  std::vector<Effect> effects_;
  std::minstd_rand random_;
  float until_trails_ = 0;
};

}  // namespace volley::window
