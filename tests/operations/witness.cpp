#include "tests/operations/witness.hpp"

namespace volley::test {

Witness::Witness(std::string_view token) : player_(token) {
  if (!player_.connects()) throw std::runtime_error("the witness did not get in");
}

double Witness::percent_kept_over(int ticks, const std::function<void()>& meanwhile) {
  const auto replica = [this]() -> const client::Replica& { return *player_.client().replica(); };
  const auto tick = [&] { return replica().tick().value(); };
  const Tick first = tick();
  const std::uint64_t before = replica().snapshots();
  const bool has_played = player_.play_until([&] {
    meanwhile();
    return tick() - first >= ticks;
  });
  if (!has_played) return 0;

  const client::Definitions& game = replica().game();
  const double due = 1.0 * (tick() - first) * game.snapshot_rate / game.tick_rate;
  return 100.0 * static_cast<double>(replica().snapshots() - before) / due;
}

}  // namespace volley::test
