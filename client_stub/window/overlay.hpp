// The panel with the player's own pool on the server, and the state of the link.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

void draw_overlay(Painter& painter, const Mirror& mirror, Point bottom_left);

}  // namespace volley::window
