// Draws bullets. The movement sets the shape, and the kind the colour.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

/// Draws the additive layer under the players and enemies: zones, flames and every bullet's glow.
void draw_bullet_light(Painter& painter, const Mirror& mirror);
/// Draws the bullets, hostile ones last so that they are never hidden.
void draw_bullets(Painter& painter, const Mirror& mirror);

}  // namespace volley::window
