// `volley-server check`: what it says of a game that has no mistakes.
#pragma once

#include <string>

#include "server/sim/game.hpp"

namespace volley::cli {

[[nodiscard]] std::string describe(const sim::Game& game);

}  // namespace volley::cli
