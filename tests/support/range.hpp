// A fixture for trying one kind of bullet, with a player in seat 0 to fire it.
#pragma once

#include <gmock/gmock.h>

#include "tests/support/games.hpp"

namespace volley::test {

class Range : public testing::Test {
 protected:
  /// The text goes under `[bullets.shot]`, and may go on to other tables. Unless it says otherwise
  /// the bullet flies 10 units a tick for 2 seconds, with a radius of 4 and a damage of 10.
  Scene& load(const std::string& text, std::vector<Box> walls = {},
              std::string_view gun_rate = "1") {
    const std::string own = "\n" + text.substr(0, text.find("\n["));
    std::string table = "[bullets.shot]\n";
    for (const std::string usual : {"speed = 600", "lifetime = 2", "radius = 4", "damage = 10"}) {
      const std::string key = "\n" + usual.substr(0, usual.find('='));
      if (own.find(key) == std::string::npos) table += usual + "\n";
    }
    content::Game game = range_game(table + text, gun_rate);
    game.arena = Arena(game.arena.size(), std::move(walls));
    Scene& scene = scene_.emplace(std::move(game));
    scene.join(0, at(0, 0));
    return scene;
  }

  /// Relative to where the player starts, in the middle of the arena.
  [[nodiscard]] static Vec at(int x, int y) { return Vec::units(1000 + x, 1000 + y); }

  /// How much damage each has taken.
  [[nodiscard]] std::vector<int> damage(const std::vector<sim::EntityRef>& dummies) {
    std::vector<int> taken;
    taken.reserve(dummies.size());
    for (const sim::EntityRef& dummy : dummies) taken.push_back(scene_.value().damage_to(dummy));
    return taken;
  }

  std::vector<sim::EntityRef> dummies(const std::vector<Vec>& places) {
    std::vector<sim::EntityRef> made;
    made.reserve(places.size());
    for (const Vec place : places) made.push_back(scene_.value().spawn(place));
    return made;
  }

  /// Runs, and gives all that was launched meanwhile.
  std::vector<Launch> launches_in(int ticks) {
    std::vector<Launch> launches;
    for (int tick = 0; tick < ticks; ++tick) {
      scene_.value().run();
      for (const sim::BulletLaunched& one : scene_.value().world.events.launches)
        launches.push_back(one.launch);
    }
    return launches;
  }

 private:
  std::optional<Scene> scene_;
};

using testing::ElementsAre;

}  // namespace volley::test
