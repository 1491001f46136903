// The whole state of one room's simulation. `step` is the only thing that advances it.
#pragma once

#include <memory>

#include "server/sim/events.hpp"
#include "server/sim/flight.hpp"
#include "server/sim/random.hpp"
#include "server/sim/rules.hpp"
#include "server/sim/sweep.hpp"

namespace volley::sim {

struct Player {
  Seat seat = 0;
  PoolIndex pool = 0;
  Body body;
  Intent intent;
  Trigger trigger;
  Health health = 0;
  Tick respawn_tick;
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;

  [[nodiscard]] bool alive() const { return health > 0; }
};

/// A bullet touched a player in this tick. Whether that is a hit is decided later.
struct Contact {
  Moment moment = 0;
  LifeId id;
  Seat target = 0;
  BulletRef bullet;
};

struct World {
  /// The game must outlive the world.
  World(const Game& definitions, std::uint64_t seed);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Null if the seat is empty.
  [[nodiscard]] Player* player(Seat seat) {
    auto& occupant = seats[seat];
    return occupant ? &*occupant : nullptr;
  }
  [[nodiscard]] const Player* player(Seat seat) const {
    const auto& occupant = seats[seat];
    return occupant ? &*occupant : nullptr;
  }

  const Game& game;
  Rules* rules = nullptr;
  FlyBlock fly_block = fastest_flight();

  Tick tick;
  LifeId next_life;
  Random random;
  std::vector<std::optional<Player>> seats;
  pool::Group bullet_group;
  std::vector<std::unique_ptr<SessionPool>> pools;  // Null where a pool has ended.
  pool::Stats ended_pools;

  // Made anew in each tick.
  Events events;
  Grid grid;
  std::vector<Contact> contacts;
  std::vector<BulletRef> expiring;
};

/// The sum over every session's pool, those that have ended included.
[[nodiscard]] pool::Stats bullet_stats(const World& world);

/// How many bullets the room's present pools can have alive at once, at the game's caps.
[[nodiscard]] std::size_t bullet_capacity(const World& world);

/// Sizes the per-tick lists for the present pools, so that ticks do not have to.
void reserve_for_pools(World& world);

}  // namespace volley::sim
