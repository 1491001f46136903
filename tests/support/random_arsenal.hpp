// Games and matches made from a seed, which use every behaviour in the simulation's table.
//
// Each behaviour is asked what parameters it takes, so a new one is covered with no change here.
#pragma once

#include <map>

#include "server/sim/behaviours/table.hpp"
#include "tests/support/games.hpp"

namespace volley::test {

/// A small walled arena with teams, enemies, waves and pickups. It has a kind of bullet named after
/// each behaviour, one named `plain`, and mixtures of them in several phases.
[[nodiscard]] content::Game random_arsenal(std::uint64_t seed);

/// Its game.toml, which has no walls.
[[nodiscard]] std::string random_arsenal_text(std::uint64_t seed);

/// The keys that a behaviour reads.
[[nodiscard]] std::vector<std::string> parameters_of(const sim::BehaviourType& type);

enum class Warmth : std::uint8_t { cold, warm, never_reused, garbage };
inline constexpr auto all_warmths =
    std::to_array({Warmth::cold, Warmth::warm, Warmth::never_reused, Warmth::garbage});

[[nodiscard]] content::Game with_warmth(content::Game game, Warmth warmth);

/// Overwrites every byte of every parked slot, in every pool.
void fill_parked_slots_with_garbage(sim::World& world, sim::Random& random);

/// Joins, leaves, and presses every button.
[[nodiscard]] sim::TickInput random_input(const sim::World& world, sim::Random& random);

/// Has the players and the enemies fire every kind of bullet in turn, whatever they carry.
class AllKindsFirer : public sim::Rules {
 public:
  explicit AllKindsFirer(std::uint64_t seed) : random_{seed} {}
  void on_tick(sim::World& world) override;

  std::vector<int> launches;  // By kind.

 private:
  sim::Random random_;
  std::size_t next_kind_ = 0;
};

struct MatchRecord {
  std::vector<std::uint64_t> hashes;  // After each tick.
  std::vector<int> launches;          // By kind.
  std::map<std::string, pool::Stats> pools;
};

[[nodiscard]] MatchRecord play_random_match(std::uint64_t seed, Warmth warmth = Warmth::cold,
                                            sim::MoveBlock move_block = sim::fastest_move());

}  // namespace volley::test
