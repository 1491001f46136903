#include "server/host/rooms/catalog.hpp"

#include <fmt/format.h>

namespace volley::host {

std::optional<std::string> Catalog::objection_to(const content::Game& game) const {
  const content::Game& pace = *usual();
  if (game.tick_rate == pace.tick_rate &&
      game.network.snapshot_rate == pace.network.snapshot_rate) {
    return std::nullopt;
  }
  return fmt::format(
      "game \"{}\" has tick_rate {} and snapshot_rate {}, but this server runs at {} and {}; give "
      "it a server of its own",
      game.name, game.tick_rate, game.network.snapshot_rate, pace.tick_rate,
      pace.network.snapshot_rate);
}

}  // namespace volley::host
