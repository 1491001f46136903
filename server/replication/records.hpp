// The records that snapshots are made of, and how a player becomes them.
#pragma once

#include "protocol/wire/records.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

using wire::Record;

/// Where something is and how it moves, for judging who can see it and how soon it matters.
struct Kinematics {
  Vec position;
  Vec velocity;
  Fixed reach;  // How far from its position it can be seen or felt.
  Side side = no_side;
  bool is_harmful = false;
};

[[nodiscard]] inline Kinematics kinematics_of(sim::Entity entity) {
  const Side side = entity.allegiance().side;
  return {entity.position(), entity.velocity(), entity.kind().radius, side,
          side != no_side && side != neutral_side};
}

/// Returns null for no seat, an empty one, or a spectator's.
[[nodiscard]] inline const sim::Player* player_in(const sim::World& world,
                                                  std::optional<Seat> seat) {
  return seat && *seat < world.seats.size() ? world.player(*seat) : nullptr;
}

[[nodiscard]] wire::Pose pose_of(const sim::World& world, const sim::Player& player);
[[nodiscard]] wire::Own own_state_of(const sim::World& world, const sim::Player& player);
[[nodiscard]] wire::Vitals vitals_of(const sim::World& world, Seat seat);
/// Per tick, with the player's modifiers, or their momentum if that is more.
[[nodiscard]] Fixed walking_speed_of(const sim::World& world, const sim::Player& player);

}  // namespace volley::replication
