// What clients are told of the things in a world.
#pragma once

#include "protocol/wire/records.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

[[nodiscard]] wire::Pose pose_of(const sim::Player& player);
[[nodiscard]] wire::Vitals vitals_of(const sim::World& world, Seat seat);

// Each of these is nothing once its subject is dead, or has changed again.
[[nodiscard]] std::optional<Launch> launch_of(const sim::World& world, sim::BulletRef bullet);
[[nodiscard]] std::optional<wire::Revision> revision_of(const sim::World& world,
                                                        const sim::BulletRevised& revised);
[[nodiscard]] std::optional<EntityState> state_of(const sim::World& world,
                                                  const sim::EntityChanged& changed);

}  // namespace volley::replication
