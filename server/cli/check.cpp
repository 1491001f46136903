#include "server/cli/check.hpp"

#include <fmt/format.h>

namespace volley::cli {

std::string describe(const sim::Game& game) {
  std::string text = fmt::format(
      "{}: ok\n"
      "  {} ticks and {} snapshots a second, up to {} players in {} x {}\n",
      game.name, game.tick_rate, game.snapshot_rate, game.max_players,
      game.arena.size().x.to_double(), game.arena.size().y.to_double());
  for (const sim::Weapon& weapon : game.weapons) {
    const std::int64_t life_ticks = game.bullets[weapon.bullet].ballistics.lifetime_ticks;
    const std::int64_t alive =
        (life_ticks * weapon.rate.shots + weapon.rate.ticks - 1) / weapon.rate.ticks;
    const std::uint32_t cap = game.session_pool.hard_cap;
    text +=
        fmt::format("  weapon {} keeps up to {} bullets alive{}\n", weapon.name, alive,
                    alive > cap ? fmt::format(", so hard_cap = {} will refuse shots", cap) : "");
  }
  return text;
}

}  // namespace volley::cli
