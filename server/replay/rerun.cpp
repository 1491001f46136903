#include "server/replay/rerun.hpp"

#include <fmt/format.h>

#include "server/replay/stored_game.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {

Rerun::Rerun(const stored::Header& header, const RecordReader& reader)
    : reader_(reader),
      compares_hashes_(header.simulation() == sim::version),
      match_(std::make_shared<content::Game>(load_stored_game(header, reader)), header.seed(),
             header.settings()->str()) {
  match_.world().lists_damage = true;
}

std::optional<std::string> Rerun::run(const stored::Chunk& chunk) {
  const std::uint32_t first_tick = match_.world().tick.value + 1;
  for (const stored::Step* step : *chunk.steps()) {
    if (auto difference = run(*step)) return difference;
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

std::optional<std::string> Rerun::run(const stored::Step& step) {
  if (!read_step(step, match_.world(), input_))
    reader_.refuse(fmt::format("the input for tick {} names a seat that it cannot", step.tick()));
  const Tick before = match_.world().tick;
  match_.step(input_);
  if (const auto& failure = match_.output().failure)
    return fmt::format("tick {} differs: the script fails: {}", step.tick(), *failure);
  const sim::World& world = match_.world();
  if (world.tick.value != step.tick() || !has_same_damage(step, world, world.tick != before) ||
      (compares_hashes_ && digest_of(match_) != step.digest()))
    return fmt::format("tick {} is the first that differs", step.tick());
  return std::nullopt;
}

}  // namespace volley::replay
