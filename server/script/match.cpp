#include "server/script/match.hpp"

#include "server/script/lua_rules.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/step.hpp"

namespace volley::script {

Match::Match(std::shared_ptr<const content::Game> game, std::uint64_t seed,
             std::string_view settings)
    : game_(std::move(game)), world_(std::make_unique<sim::World>(*game_, seed)) {
  if (!game_->scripts) return;
  lua_rules_ = std::make_unique<LuaRules>(*game_, *world_, output_, settings);
  rules_ = lua_rules_.get();
}

Match::~Match() = default;

void Match::step(const sim::TickInput& input) {
  output_.messages.clear();
  output_.script_time = {};
  // What was printed while the files loaded goes with the first step.
  if (std::exchange(has_stepped_, true)) output_.printed.clear();
  if (has_ended() || (output_.result && !input.closing)) return;
  if (is_changing_level()) change_level();
  if (input.closing) world_->is_paused = true;
  if (lua_rules_) lua_rules_->begin_step();
  if (!output_.result) sim::step(*world_, input, *rules_);
  output_.is_closed = input.closing.has_value();
  if (lua_rules_ && input.closing) lua_rules_->close(*input.closing);
  if (lua_rules_) lua_rules_->end_step();
  if (is_over()) world_->is_paused = true;
}

bool Match::is_changing_level() const {
  return lua_rules_ && lua_rules_->next_level() != nullptr && !is_over();
}

void Match::change_level() {
  auto next = std::make_unique<sim::World>(*lua_rules_->next_level(), world_->random.next());
  next->tick = world_->tick;
  next->is_paused = world_->is_paused;
  next->lists_damage = world_->lists_damage;
  sim::carry_players(*world_, *next);
  lua_rules_->enter_level(*next);
  world_ = std::move(next);
}

std::optional<std::string> find_mistake(const content::Game& game) {
  if (!game.scripts) return std::nullopt;
  sim::World world(game, 0);
  RulesOutput output;
  LuaRules lua_rules(game, world, output, {});
  lua_rules.try_ready();
  if (output.failure) return output.failure;
  lua_rules.begin_step();
  sim::step(world, {}, lua_rules);
  lua_rules.end_step();
  return output.failure;
}

}  // namespace volley::script
