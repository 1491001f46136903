// The columns that a bullet is made of, and the pool that each owner of bullets has.
#pragma once

#include "protocol/motion/trajectory.hpp"
#include "server/pool/struct_pool.hpp"
#include "server/sim/bullets/launch_order.hpp"
#include "server/sim/definitions/game.hpp"
#include "server/sim/entities/player.hpp"
#include "server/sim/hasher.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::sim {

/// Who fired a bullet, and how. It is fixed at launch, and handed down to sub-bullets.
struct Source {
  EntityRef owner;
  Ratio damage;
  /// The bullet passes through this target, on which its parent broke.
  EntityId spared;
  std::optional<WeaponIndex> weapon;
  /// The bullet meets its targets where they were this many ticks ago, as its shooter sees them.
  std::uint8_t rewind_ticks = 0;
};

/// What only a few bullets have.
struct Extras {
  pool::Handle plan;             // In `World::plans`, or null.
  std::optional<Health> damage;  // In place of that of every phase.

  friend bool operator==(const Extras&, const Extras&) = default;
};
template <>
inline constexpr bool is_hashed_only_if_set<Extras> = true;

/// What a bullet needs besides its columns, unless it is plain. See `BulletKind::is_plain`.
struct BehaviourState {
  /// For a steered bullet, this gives only the phase, the age and where the leg began.
  Leg leg;
  Tick next_act;  // When a timer of its behaviours is next due.
  Angle angle;    // See `heading`.
  std::uint16_t hits = 0;
  EntityRef target;
  pool::Handle hit_set;
  pool::Handle kind_slot;
  bool has_struck = false;
  /// How long it has been at rest in this phase. That counts for its timers, but not as its age.
  std::int32_t rested_ticks = 0;
  Extras extras;

  [[nodiscard]] Angle heading(Tick now) const { return leg.turns() ? leg.heading_at(now) : angle; }

  /// The ticks since its phase began, which is what behaviours' timers count.
  [[nodiscard]] std::int32_t phase_age(Tick now, const Motion& motion) const {
    return leg.clock_at(now) - motion.from_age + rested_ticks;
  }
};

/// The fields that the move loop does not read, in one cache line.
struct alignas(64) BulletLife {
  Launch launch;
  Source source;
  BehaviourState* state = nullptr;  // In its slot's side storage. Null for a plain bullet.

  [[nodiscard]] std::uint8_t phase() const { return state != nullptr ? state->leg.phase : 0; }

  [[nodiscard]] Angle heading(Tick now) const {
    return state != nullptr ? state->heading(now) : launch.angle;
  }

  void add_to(Hasher& hasher) const {
    const auto& [own_launch, own_source, own_state] = *this;
    hasher.add(own_launch, own_source);
    if (own_state != nullptr) hasher.add(*own_state);
  }
};

static_assert(sizeof(BulletLife) == 64);

namespace column {

// clang-format off
struct X { using Type = Fixed; };
struct Y { using Type = Fixed; };
struct VelocityX { using Type = Fixed; };
struct VelocityY { using Type = Fixed; };
/// The next tick in which the bullet needs more than adding its velocity: a plain bullet's last.
struct Due { using Type = Tick; };
/// Numbers the phases of all the kinds, so that the narrow phase can group bullets by them.
struct PhaseId { using Type = std::uint16_t; };
struct Life { using Type = BulletLife; };
// clang-format on

}  // namespace column

using BulletPool = pool::Pool<column::X, column::Y, column::VelocityX, column::VelocityY,
                              column::Due, column::PhaseId, column::Life>;
using BulletRow = BulletPool::Cursor;

/// The bullets of one session, or those of one side that no player owns. A session's pool outlives
/// it until its last bullet and chain have ended.
struct OwnerPool {
  OwnerPool(const Join& join, Allegiance owners, const pool::Limits& limits, pool::Group& group,
            bool has_behaviour_state)
      : session(join.session),
        seat(join.seat),
        allegiance(owners),
        bullets(limits, group, has_behaviour_state) {}

  /// The player whose kills these bullets make. Nullopt for a side's, and once they have left.
  [[nodiscard]] std::optional<Seat> credited() const {
    return abandoned || !is_players(seat) ? std::nullopt : std::optional(seat);
  }

  SessionId session;
  Seat seat;
  Allegiance allegiance;
  bool abandoned = false;  // Its player has left.
  std::uint32_t chains = 0;
  BulletPool bullets;
  /// By weapon. Only those of weapons that retire their oldest bullet are filled.
  std::vector<LaunchOrder> launch_orders;
};

/// Refers to one life of one bullet anywhere in a room.
struct BulletRef {
  PoolIndex pool = 0;
  pool::Handle handle;
  pool::Row last_seen = pool::Slot::not_active;  // A hint that saves a look-up.

  void add_to(Hasher& hasher) const {
    const auto& [own_pool, own_handle, hint] = *this;
    hasher.add(own_pool, own_handle);
  }
};

/// Lists the living bullets of one kind over all owners, to count and to cap them.
using KindPool = pool::StructPool<BulletRef>;

/// A copy of a bullet's state, which stays good whatever spawns or dies meanwhile.
struct Bullet {
  BulletRef ref;
  LifeId id;
  Source source;
  Vec position;
  Angle angle;
  BulletKindIndex kind = 0;
  std::uint8_t phase = 0;
  std::int32_t phase_age = 0;
  Extras extras;
};

[[nodiscard]] inline Vec position_of(const BulletPool& bullets, pool::Row row) {
  return {bullets.at<column::X>(row), bullets.at<column::Y>(row)};
}
[[nodiscard]] inline Vec position_of(BulletRow row) {
  return {row.at<column::X>(), row.at<column::Y>()};
}

[[nodiscard]] inline Vec velocity_of(const BulletPool& bullets, pool::Row row) {
  return {bullets.at<column::VelocityX>(row), bullets.at<column::VelocityY>(row)};
}
[[nodiscard]] inline Vec velocity_of(BulletRow row) {
  return {row.at<column::VelocityX>(), row.at<column::VelocityY>()};
}

inline void set_position(BulletRow row, Vec position) {
  row.at<column::X>() = position.x;
  row.at<column::Y>() = position.y;
}

inline void set_velocity(BulletRow row, Vec velocity) {
  row.at<column::VelocityX>() = velocity.x;
  row.at<column::VelocityY>() = velocity.y;
}

inline void prefetch_hot_columns(BulletPool::Block& block) {
  pool::prefetch(block.column<column::X>().data(), sizeof(Fixed) * pool::block_rows);
  pool::prefetch(block.column<column::Y>().data(), sizeof(Fixed) * pool::block_rows);
  pool::prefetch(block.column<column::VelocityX>().data(), sizeof(Fixed) * pool::block_rows);
  pool::prefetch(block.column<column::VelocityY>().data(), sizeof(Fixed) * pool::block_rows);
  pool::prefetch(block.column<column::Due>().data(), sizeof(Tick) * pool::block_rows);
  pool::prefetch(block.column<column::PhaseId>().front());
}

inline void prefetch_handles(const BulletPool::Block& block) {
  pool::prefetch(block.handles().data(), sizeof(block.handles()));
}

inline void prefetch_life(BulletRow row) {
  pool::prefetch(row.at<column::Life>());
  pool::prefetch(&row.handle(), 1);
}

/// It reads the bullet's life, so it is best called a while after `prefetch_life`.
inline void prefetch_behaviour_state(BulletRow row) {
  if (const BehaviourState* state = row.at<column::Life>().state)
    pool::prefetch(state, sizeof(BehaviourState));
}

}  // namespace volley::sim
