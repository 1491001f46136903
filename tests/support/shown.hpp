// What a client's screen has on it, as lists.
#pragma once

#include "tests/support/match.hpp"

namespace volley::test {

[[nodiscard]] inline std::vector<client::Bullet> bullets_on(const client::Screen& screen) {
  std::vector<client::Bullet> bullets;
  screen.for_each_bullet([&](const client::Bullet& bullet) { bullets.push_back(bullet); });
  return bullets;
}

[[nodiscard]] inline std::vector<client::Entity> entities_on(const client::Screen& screen) {
  std::vector<client::Entity> entities;
  screen.for_each_entity([&](const client::Entity& entity) { entities.push_back(entity); });
  return entities;
}

[[nodiscard]] inline std::optional<Vec> player_on(const client::Screen& screen, Seat seat) {
  std::optional<Vec> position;
  screen.for_each_player([&](const client::Player& player, client::Stance stance) {
    if (player.pose.seat == seat) position = stance.position;
  });
  return position;
}

}  // namespace volley::test
