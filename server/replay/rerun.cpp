#include "server/replay/rerun.hpp"

#include <fmt/format.h>

#include "server/replay/stored_game.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {
namespace {

// Instructions are counted by sampling, so a tick that was just within the limit may seem over it.
std::shared_ptr<content::Game> with_more_instructions(content::Game game) {
  if (game.scripts) {
    const auto scripts = std::make_shared<content::Scripts>(*game.scripts);
    scripts->instructions_per_tick *= 2;
    game.scripts = scripts;
  }
  return std::make_shared<content::Game>(std::move(game));
}

script::Harness harness_of(const stored::Header& header) {
  if (header.test_file() == nullptr) return {};
  return {.test_file = header.test_file()->str(), .test = header.test()};
}

}  // namespace

Rerun::Rerun(const stored::Header& header, const RecordReader& reader)
    : reader_(reader),
      compares_hashes_(header.simulation() == sim::version),
      is_of_test_(header.test_file() != nullptr),
      match_(with_more_instructions(load_stored_game(header, reader)), header.seed(),
             header.settings()->str(), harness_of(header)) {
  match_.world().lists_damage = true;
}

std::optional<std::string> Rerun::run(const stored::Chunk& chunk) {
  const std::uint32_t first_tick = match_.world().tick.value + 1;
  std::size_t steps_left = chunk.steps()->size();
  for (const stored::Step* step : *chunk.steps()) {
    const bool has_failed = --steps_left == 0 && chunk.failure() != nullptr &&
                            (chunk.result() != nullptr || is_of_test_);
    if (auto difference = run(*step, has_failed)) return difference;
  }
  if (compares_hashes_ && chunk.hash() != 0 && chunk.hash() != sim::state_hash(match_.world())) {
    return fmt::format("the first tick that differs is among {} to {}", first_tick,
                       match_.world().tick.value);
  }
  const auto result =
      chunk.result() != nullptr ? std::optional(chunk.result()->str()) : std::nullopt;
  if (result != match_.output().result) return "the result differs";
  return std::nullopt;
}

std::optional<std::string> Rerun::run(const stored::Step& step, bool has_failed) {
  if (!read_step(step, match_.world(), input_))
    reader_.refuse(fmt::format("the input for tick {} names a seat that it cannot", step.tick()));
  const Tick before = match_.world().tick;
  match_.step(input_);
  // Where the time ran out is not the same in every run, so only that step's result is compared.
  if (has_failed) return std::nullopt;
  if (const auto& failure = match_.output().failure)
    return fmt::format("tick {} differs: the script fails: {}", step.tick(), *failure);
  const sim::World& world = match_.world();
  if (world.tick.value != step.tick() || !has_same_damage(step, world, world.tick != before) ||
      (compares_hashes_ && digest_of(match_) != step.digest()))
    return fmt::format("tick {} is the first that differs", step.tick());
  return std::nullopt;
}

}  // namespace volley::replay
