// `volley-server check`: the report on a game that has no mistakes.
#pragma once

#include <string>

#include "server/content/game.hpp"

namespace volley::cli {

/// A summary, and for each weapon how many bullets it keeps alive, with a warning if that is over a
/// cap.
[[nodiscard]] std::string describe(const content::Game& game);

}  // namespace volley::cli
