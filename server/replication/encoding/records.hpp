// What clients are told of the things in a world.
#pragma once

#include <variant>

#include "protocol/wire/records.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

using Record = std::variant<wire::Pose, Launch, wire::Revision, wire::Death, wire::Vitals,
                            EntityState, wire::Removal, Flash, wire::BulletExit, wire::EntityExit>;

[[nodiscard]] wire::Pose pose_of(const sim::Player& player);
[[nodiscard]] wire::Own own_state_of(const sim::Player& player);
[[nodiscard]] wire::Vitals vitals_of(const sim::World& world, Seat seat);
/// Its launch, or its latest revision.
[[nodiscard]] Record course_of(const sim::BulletLife& life);

}  // namespace volley::replication
