#include "server/host/rooms/catalog.hpp"

#include <fmt/format.h>

namespace volley::host {

std::optional<std::string> Catalog::rate_mismatch(const content::Game& game) const {
  const content::Game& standard = *default_game();
  if (game.tick_rate == standard.tick_rate &&
      game.network.snapshot_rate == standard.network.snapshot_rate) {
    return std::nullopt;
  }
  return fmt::format(
      "game \"{}\" has tick_rate {} and snapshot_rate {}, but this server runs at {} and {}; give "
      "it a server of its own",
      game.name, game.tick_rate, game.network.snapshot_rate, standard.tick_rate,
      standard.network.snapshot_rate);
}

}  // namespace volley::host
