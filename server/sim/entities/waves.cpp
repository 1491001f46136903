#include "server/sim/entities/waves.hpp"

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim {
namespace {

constexpr Fixed spawn_clearance = Fixed::units(300);
constexpr int max_entry_tries = 16;

// Returns what is left of the group that is spawning, or nullopt once the whole wave has spawned.
std::optional<Wave::Group> next_group(const Wave& wave, int spawned) {
  for (const Wave::Group& group : wave.groups) {
    if (spawned < group.count) return Wave::Group{group.kind, group.count - spawned};
    spawned -= group.count;
  }
  return std::nullopt;
}

// Returns a point away from the players, if the wave's places have one.
Vec entry_point(World& world, const Wave& wave, Fixed radius) {
  Vec point;
  bool is_crowded = true;
  for (int tries = 0; is_crowded && tries < max_entry_tries; ++tries) {
    point = choose_point(world, wave.places, radius);
    is_crowded = false;
    world.targets.for_each_player_touching(point, {spawn_clearance},
                                           [&](const Target& /*player*/) { is_crowded = true; });
  }
  return point;
}

}  // namespace

void run_waves(World& world) {
  const Game& game = world.game;
  WaveProgress& progress = world.waves;
  if (progress.wave == game.waves.size() || world.targets.players().empty()) return;
  progress.wait_ticks = std::max(progress.wait_ticks - 1, 0);

  const Wave& wave = game.waves[progress.wave];
  while (const auto group = next_group(wave, progress.spawned)) {
    if (progress.wait_ticks > 0) return;
    if (progress.spawned == 0) ++progress.begun;
    EntityPool& pool = *world.entities[group->kind];
    if (pool.is_at(pool::Cap::hard)) {
      const int refused = wave.interval_ticks == 0 ? group->count : 1;
      pool.refuse(pool::Cap::hard, refused);
      progress.spawned += refused;
    } else {
      spawn_entity(world, group->kind, entry_point(world, wave, pool.kind().radius));
      ++progress.spawned;
    }
    progress.wait_ticks = wave.interval_ticks;
  }

  const auto has_enemies = [](const auto& pool) {
    return pool->kind().allegiance.side == enemy_side && pool->kind().is_target() &&
           pool->size() > 0;
  };
  if (wave.until_cleared && std::ranges::any_of(world.entities, has_enemies)) return;
  if (++progress.wave == game.waves.size() && game.repeats_waves) progress.wave = 0;
  progress.spawned = 0;
  if (progress.wave < game.waves.size())
    progress.wait_ticks = game.waves[progress.wave].delay_ticks;
}

}  // namespace volley::sim
