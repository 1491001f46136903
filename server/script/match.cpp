#include "server/script/match.hpp"

#include "server/script/referee.hpp"
#include "server/sim/players.hpp"
#include "server/sim/step.hpp"

namespace volley::script {

Match::Match(std::shared_ptr<const sim::Game> game, std::uint64_t seed, std::string_view settings)
    : game_(std::move(game)), world_(std::make_unique<sim::World>(*game_, seed)) {
  if (game_->scripts) referee_ = std::make_unique<Referee>(*game_, *world_, notices_, settings);
}

Match::~Match() = default;

void Match::step(const sim::TickInput& input) {
  if (!referee_) {
    sim::step(*world_, input);
    return;
  }
  notices_.messages.clear();
  // What was printed while the files loaded goes with the first step.
  if (std::exchange(has_stepped_, true)) notices_.printed.clear();
  if (is_over()) return;
  if (is_changing_level()) change_level();
  referee_->begin_step();
  sim::step(*world_, input);
  referee_->end_step();
  if (is_over()) world_->is_paused = true;
}

bool Match::is_changing_level() const {
  return referee_ && referee_->next_level() != nullptr && !is_over();
}

void Match::change_level() {
  auto next = std::make_unique<sim::World>(*referee_->next_level(), world_->random.next());
  next->tick = world_->tick;
  next->is_paused = world_->is_paused;
  next->lists_wounds = world_->lists_wounds;
  sim::carry_players(*world_, *next);
  referee_->enter_level(*next);
  world_ = std::move(next);
}

std::optional<std::string> find_mistake(const sim::Game& game) {
  if (!game.scripts) return std::nullopt;
  sim::World world(game, 0);
  Notices notices;
  Referee referee(game, world, notices, {});
  referee.try_ready();
  if (notices.failure) return notices.failure;
  referee.begin_step();
  sim::step(world, {});
  referee.end_step();
  return notices.failure;
}

}  // namespace volley::script
