// How many seats a room has for players and for spectators.
#pragma once

#include <cstddef>

namespace volley::host {

struct SeatLayout {
  std::size_t players = 0;
  std::size_t first_spectator = 0;  // The game's `max_players`, of which a room may use fewer.
  std::size_t spectators = 0;
};

}  // namespace volley::host
