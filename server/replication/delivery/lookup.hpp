// Looks up the present record of a thing, and which clients it is relevant to.
#pragma once

#include "server/replication/reckoning/bullets.hpp"
#include "server/replication/reckoning/entities.hpp"
#include "server/replication/relevancy/interest.hpp"
#include "server/replication/thing.hpp"

namespace volley::replication {

struct Lookup {
  struct Found {
    Record record;
    std::optional<Kinematics> kinematics;  // Nullopt for vitals.
    SeatSet interested;
    pool::Row row = 0;  // Only of a bullet.
  };

  /// Returns nullopt once the thing is dead. `last_seen` is a hint for a bullet's row.
  [[nodiscard]] std::optional<Found> find(const Thing& thing, pool::Row last_seen) const;

  const sim::World& world;
  const Interest& interest;
  const BulletReckoning& bullets;
  const EntityReckoning& entities;

 private:
  [[nodiscard]] std::optional<Found> find_bullet(sim::BulletRef bullet) const;
};

}  // namespace volley::replication
