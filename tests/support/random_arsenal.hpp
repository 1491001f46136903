// Games and matches made from a seed, which use every behaviour in the simulation's table.
//
// Each behaviour is asked what parameters it takes, so a new one is covered with no change here.
#pragma once

#include <map>

#include "server/sim/behaviours/table.hpp"
#include "tests/support/games.hpp"

namespace volley::test {

/// Which keys a game draws on. A match of the first release's must play as it did then.
enum class Keys : std::uint8_t { of_first_release, all };

/// A small walled arena with teams, enemies, waves and pickups. It has a kind of bullet named after
/// each behaviour, one named `plain`, and mixtures of them in several phases. With all keys it also
/// has classes, magazines, pathfinders, and entities with every part.
[[nodiscard]] content::Game random_arsenal(std::uint64_t seed, Keys keys = Keys::all);

/// Its game.toml, which has no walls.
[[nodiscard]] std::string random_arsenal_text(std::uint64_t seed, Keys keys = Keys::all);

/// The keys that a behaviour reads.
[[nodiscard]] std::vector<std::string> parameters_of(const sim::BehaviourType& type);

enum class Warmth : std::uint8_t { cold, warm, never_reused, garbage };
inline constexpr auto all_warmths =
    std::to_array({Warmth::cold, Warmth::warm, Warmth::never_reused, Warmth::garbage});

[[nodiscard]] content::Game with_warmth(content::Game game, Warmth warmth);

/// Overwrites every byte of every parked slot, in every pool.
void fill_parked_slots_with_garbage(sim::World& world, sim::Random& random);

/// Each button is held once in that many times, or but for once if the number is negative.
[[nodiscard]] Buttons random_buttons(sim::Random& random, std::initializer_list<int> odds);

/// Joins, leaves, and presses every button.
[[nodiscard]] sim::TickInput random_input(const sim::World& world, sim::Random& random);

/// Has the players and the enemies fire every kind of bullet in turn, whatever they carry. It
/// also does what a script would to classes, owners and fields.
class AllKindsFirer : public sim::Rules {
 public:
  explicit AllKindsFirer(std::uint64_t seed) : random_{seed} {}
  void on_tick(sim::World& world) override;

  std::vector<int> launches;   // By kind.
  bool changes_builds = true;  // Finding room for a body that has grown allocates.

 private:
  void meddle(sim::World& world);

  sim::Random random_;
  std::size_t next_kind_ = 0;
};

struct MatchRecord {
  std::vector<std::uint64_t>
      hashes;                 // After each tick. For the first release's keys, only of the outcome.
  std::vector<int> launches;  // By kind.
  std::map<std::string, pool::Stats> pools;
};

[[nodiscard]] MatchRecord play_random_match(std::uint64_t seed, Warmth warmth = Warmth::cold,
                                            sim::MoveBlock move_block = sim::fastest_move(),
                                            Keys keys = Keys::all);

/// Whether the first release lacked it.
[[nodiscard]] inline bool is_later_behaviour(std::string_view name) {
  return name == "beam" || name == "knockback" || name == "curve";
}

}  // namespace volley::test
