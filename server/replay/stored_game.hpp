// Loads the game whose files a replay's header holds.
#pragma once

#include "server/content/game.hpp"
#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"

namespace volley::replay {

/// Throws BadReplay.
[[nodiscard]] content::Game load_stored_game(const stored::Header& header,
                                             const RecordReader& reader);

}  // namespace volley::replay
