#include "server/host/rooms/catalog.hpp"

#include <fmt/format.h>

namespace volley::host {

std::optional<std::string> Catalog::objection_to(const sim::Game& game) const {
  const sim::Game& pace = *usual();
  if (game.tick_rate == pace.tick_rate && game.snapshot_rate == pace.snapshot_rate) {
    return std::nullopt;
  }
  return fmt::format(
      "game \"{}\" has tick_rate {} and snapshot_rate {}, but this server runs at {} and {}; give "
      "it a server of its own",
      game.name, game.tick_rate, game.snapshot_rate, pace.tick_rate, pace.snapshot_rate);
}

}  // namespace volley::host
