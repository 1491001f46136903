#include "server/script/match.hpp"

#include "server/script/lua_rules.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/step.hpp"

namespace volley::script {

Match::Match(std::shared_ptr<const content::Game> game, std::uint64_t seed,
             std::string_view settings, const Harness& harness)
    : game_(std::move(game)), world_(std::make_unique<sim::World>(*game_, seed)) {
  if (!game_->scripts) return;
  lua_rules_ = std::make_unique<LuaRules>(*game_, *world_, output_, settings, harness);
  rules_ = lua_rules_.get();
}

Match::~Match() = default;

void Match::step(const sim::TickInput& input) {
  output_.messages.clear();
  output_.reports.clear();
  output_.requests = {};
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

void Match::step_without_rules(const sim::TickInput& input) {
  world_->is_paused = true;
  world_->observer = nullptr;
  sim::step(*world_, input);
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

}  // namespace volley::script
