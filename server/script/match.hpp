// One match from start to result: a world for each level in turn, and the game's rules over them.
#pragma once

#include <memory>

#include "server/content/game.hpp"
#include "server/script/harness.hpp"
#include "server/script/rules_output.hpp"
#include "server/sim/tick_input.hpp"
#include "server/sim/world.hpp"

namespace volley::script {

class LuaRules;

class Match {
 public:
  /// `settings` is a JSON object, or empty. If the scripts do not load, `output()` has a failure at
  /// once.
  Match(std::shared_ptr<const content::Game> game, std::uint64_t seed,
        std::string_view settings = {}, const Harness& harness = {});
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// Once the match is over, it takes only the input that closes it, and once it has ended, none.
  /// After std::bad_alloc the match may only be destroyed, and its output read.
  void step(const sim::TickInput& input);
  /// For a match whose script has failed. Players come and go, and nothing moves.
  void step_without_rules(const sim::TickInput& input);
  /// Has the match played by rules in C++, in place of the game's Lua. They must outlive it.
  void replace_rules(sim::Rules& rules) { rules_ = &rules; }

  /// Whether the next step starts by making a new world.
  [[nodiscard]] bool is_changing_level() const;
  /// Makes that world now.
  void change_level();

  [[nodiscard]] sim::World& world() const { return *world_; }
  [[nodiscard]] const RulesOutput& output() const { return output_; }
  [[nodiscard]] bool is_over() const { return output_.result || has_ended(); }
  /// Whether no script will run again.
  [[nodiscard]] bool has_ended() const { return output_.is_closed || output_.failure; }

 private:
  std::shared_ptr<const content::Game> game_;
  std::unique_ptr<sim::World> world_;
  RulesOutput output_;
  std::unique_ptr<LuaRules> lua_rules_;  // Null in a game without scripts.
  sim::Rules no_rules_;
  sim::Rules* rules_ = &no_rules_;
  bool has_stepped_ = false;
};

}  // namespace volley::script
