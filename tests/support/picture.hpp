// All that a replica claims to know of a tick, in a form that a world can be put in too.
#pragma once

#include "client_stub/library/replica.hpp"
#include "server/sim/world.hpp"

namespace volley::test {

struct Picture {
  struct Bullet {
    LifeId id;
    BulletKindIndex kind = 0;
    Seat seat = 0;
    std::int32_t phase_from = 0;
    Vec position;
    Tick launched;
    bool is_exact = false;    // Only in a world's: whether a replica must have its very position.
    bool is_leavers = false;  // Only in a world's: a replica may then have it with no seat.
  };

  /// What is replicated of an entity or a player besides its place and health.
  struct State {
    std::string shared;
    std::string for_owner;
    std::optional<Seat> owner;
    std::optional<Box> blocker;  // In a world's, only while it stands still.
  };
  using Subject = std::pair<bool, std::uint32_t>;  // Whether it is a player, and its seat or id.

  std::map<Subject, State> states;
  Seat own_seat = 0;  // Only in a replica's.
  std::vector<std::pair<wire::Vitals, wire::Pose>> players;
  std::vector<Bullet> bullets;           // By id.
  std::vector<client::Entity> entities;  // By id.
  Fixed tolerance;                       // Only in a replica's.
  std::optional<Box> view;               // Only in a replica's.
};

[[nodiscard]] Picture picture_of(const sim::World& world);
[[nodiscard]] Picture picture_of(const client::Replica& replica);

/// Empty if both have the same things: in exactly the same places if they have a closed form or
/// follow a player, and otherwise within the game's tolerance. Outside its view the replica may
/// lack things, but what it has must be right.
[[nodiscard]] std::string first_difference(Picture world, const Picture& replica);

}  // namespace volley::test
