// A fixture for trying out Lua: a small game, whose match is stepped by hand.
#pragma once

#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "server/script/match.hpp"
#include "server/script/trial.hpp"
#include "tests/support/games.hpp"

namespace volley::test {

using Files = std::map<std::string, std::string>;
using Lines = std::vector<std::string>;

/// 1000 x 1000, with the bullet `shot`, the enemy `dummy` and the pickup `coin`. Each of them has
/// the script of its name if there is such a file. `more.toml` may add to any table.
[[nodiscard]] inline content::Game scripted_game(Files files) {
  std::string text = R"(
    include = ["more.toml"]
    scripts.rules = "rules.lua"
    arena = { width = 1000, height = 1000 }
    player = { radius = 16, speed = 240, weapon = "gun", join_protection = 0 }
    weapons.gun = { bullet = "shot", shots_per_second = 60 }
    weapons.spare = { bullet = "shot", shots_per_second = 60, button = "none" }
    effects.slow = { duration = 1, speed = 0.5 }
    bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 10 }
    enemies.dummy = { move = "stand", radius = 16, health = 100 }
    pickups.coin = { radius = 8 }
  )";
  for (const std::string kind : {"shot", "dummy", "coin"}) {
    if (files.contains(kind + ".lua"))
      text =
          replaced(text, "." + kind + " = { ", "." + kind + " = { script = '" + kind + ".lua', ");
  }
  files.try_emplace("game.toml", text);
  files.try_emplace("more.toml");
  files.try_emplace("rules.lua");
  const TemporaryFolder folder;
  for (const auto& [name, content] : files) folder.put(name, content);
  return content::load_game(folder.path(), {});
}

class Scripted : public testing::Test {
 protected:
  void load(Files files, std::string_view settings = {}) {
    match_ = std::make_unique<script::Match>(
        std::make_shared<content::Game>(scripted_game(std::move(files))), 1, settings);
    printed_.clear();
  }
  void load_rules(std::string rules) { load({{"rules.lua", std::move(rules)}}); }
  /// Runs the code as the match starts.
  void start_with(const std::string& code, Files files = {}) {
    files["rules.lua"] = "events.on('start', function() " + code + "\nend)";
    load(std::move(files));
    run();
  }

  void step(const sim::TickInput& input) {
    match_->step(input);
    std::ranges::copy(match_->output().printed, std::back_inserter(printed_));
  }
  void run(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) step({});
  }
  void join(Seat seat, Vec position) {
    step({.joins = {{.seat = seat, .name = "p" + std::to_string(seat)}}});
    place(world(), seat, position);
  }
  /// Fires one bullet along +x.
  void shoot(Seat seat) {
    step({.intents = {{seat, {.buttons = fire_button}}}});
    step({.intents = {{seat, {}}}});
  }

  /// Since the last call. A failure comes as a last line.
  [[nodiscard]] Lines printed() {
    if (!failure().empty()) printed_.push_back(failure());
    return std::exchange(printed_, {});
  }
  [[nodiscard]] std::string failure() const { return output().failure.value_or(""); }
  [[nodiscard]] const script::RulesOutput& output() const { return match_->output(); }
  [[nodiscard]] sim::World& world() const { return match_->world(); }

 private:
  std::unique_ptr<script::Match> match_;
  Lines printed_;
};

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

}  // namespace volley::test
