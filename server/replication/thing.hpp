// A reference to anything that clients keep a copy of: a seat's vitals, an entity, a field or a
// bullet.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::replication {

using sim::SeatSet;

struct Thing {
  enum class Type : std::uint8_t { vitals, entity, field, bullet };

  Type type = Type::vitals;
  std::uint32_t pool_index = 0;  // An entity's kind, a field's channel, or a bullet's pool.
  pool::Handle handle;           // For vitals and a player's field, the slot is the seat.

  [[nodiscard]] static Thing of(Seat seat) { return {Type::vitals, 0, {seat, 1}}; }
  [[nodiscard]] static Thing of(const sim::EntityRef& entity) {
    return {Type::entity, entity.kind, entity.handle};
  }
  [[nodiscard]] static Thing of(sim::BulletRef bullet) {
    return {Type::bullet, bullet.pool, bullet.handle};
  }
};

}  // namespace volley::replication
