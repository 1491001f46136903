// Draws bullets. The movement sets the shape, and the kind the colour.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

/// What lies under the actors: zones, shadows and every bullet's glow.
void draw_bullet_light(Painter& painter, const Mirror& mirror);
/// Hostile ones come last, so that nothing hides them.
void draw_bullets(Painter& painter, const Mirror& mirror);

}  // namespace volley::window
