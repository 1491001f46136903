// Looks up the present record of a thing, and which clients it is relevant to.
#pragma once

#include "server/replication/reckoning/bullets.hpp"
#include "server/replication/reckoning/entities.hpp"
#include "server/replication/reckoning/fields.hpp"
#include "server/replication/relevancy/interest.hpp"
#include "server/replication/thing.hpp"

namespace volley::replication {

struct Lookup {
  struct Found {
    Record record;
    std::optional<Kinematics> kinematics;  // Nullopt for vitals and fields.
    SeatSet interested;
    pool::Row row = 0;  // Only of a bullet.
    const Plan* plan = nullptr;
  };

  /// Returns nullopt once the thing is dead. `last_seen` is a hint for a bullet's row.
  [[nodiscard]] std::optional<Found> find(const Thing& thing, pool::Row last_seen) const;

  /// The clients that may know the field, wherever they are.
  [[nodiscard]] SeatSet audience_of(const Thing& field, sim::Entity entity) const;
  /// Those of them to whom it is relevant.
  [[nodiscard]] SeatSet interested_in(const Thing& field, sim::Entity entity) const;

  const sim::World& world;
  const Interest& interest;
  const BulletReckoning& bullets;
  const EntityReckoning& entities;
  const FieldReckoning& fields;

 private:
  [[nodiscard]] std::optional<Found> find_field(const Thing& thing) const;
  [[nodiscard]] std::optional<Found> find_bullet(sim::BulletRef bullet) const;
};

}  // namespace volley::replication
