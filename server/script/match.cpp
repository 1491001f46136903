#include "server/script/match.hpp"

#include "server/sim/step.hpp"

namespace volley::script {

Match::Match(std::shared_ptr<const sim::Game> game, std::uint64_t seed, std::string /*settings*/)
    : game_(std::move(game)), world_(std::make_unique<sim::World>(*game_, seed)) {}
Match::~Match() = default;

void Match::step(const sim::TickInput& input) { sim::step(*world_, input); }

}  // namespace volley::script
