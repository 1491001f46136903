// What clients are told of a seat.
#pragma once

#include "protocol/wire/records.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

[[nodiscard]] wire::Pose pose_of(const sim::Player& player);
[[nodiscard]] wire::Vitals vitals_of(const sim::World& world, Seat seat);

}  // namespace volley::replication
