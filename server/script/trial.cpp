#include "server/script/trial.hpp"

#include "server/script/lua_rules.hpp"
#include "server/sim/step.hpp"

namespace volley::script {

Trial try_scripts(const content::Game& game) {
  if (!game.scripts) return {};
  sim::World world(game, 0);
  RulesOutput output;
  LuaRules rules(game, world, output, {});
  const auto step = [&](const sim::TickInput& input) {
    if (output.failure) return;
    rules.begin_step();
    sim::step(world, input, rules);
    rules.end_step();
  };
  rules.try_ready();
  step({});
  Trial trial{.mistake = output.failure};

  step({.joins = {{.name = "player"}}});
  step({.intents = {{0, {.buttons = UINT8_MAX}}}});
  rules.try_kinds();
  step({.intents = {{0, {}}}});
  step({.leaves = {0}});
  trial.warnings = std::move(output.warnings);
  std::ranges::sort(trial.warnings);
  return trial;
}

}  // namespace volley::script
