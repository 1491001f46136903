// Draws a game's [entities]. By the bundled games' conventions, the field `label` is written under
// one, and one whose field `active` is false is dimmed.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

/// Draws a bar above an enemy, a player or another entity. `height` is from its centre to its top.
void draw_health(Painter& painter, Point place, float height, float share, Colour colour);

void draw_entities(Painter& painter, const Mirror& mirror);

}  // namespace volley::window
