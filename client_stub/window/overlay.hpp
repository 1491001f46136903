// The panel that shows the player's bullet pool on the server, and the connection's statistics.
#pragma once

#include "client_stub/window/mirror.hpp"
#include "client_stub/window/painter.hpp"

namespace volley::window {

void draw_overlay(Painter& painter, const Mirror& mirror, Point bottom_left);

}  // namespace volley::window
