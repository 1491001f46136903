// Draws the world: the map, and everything on it.
#pragma once

#include "client_stub/window/effects.hpp"

namespace volley::window {

/// `now` is in seconds, and only drives animations.
void draw_scene(Painter& painter, const Mirror& mirror, const Effects& effects, float now);

}  // namespace volley::window
