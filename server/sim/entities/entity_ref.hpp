// A reference to an entity that is safe to keep: it goes stale when that life ends.
#pragma once

#include "server/pool/slot_table.hpp"
#include "server/sim/definitions/entity_kind.hpp"

namespace volley::sim {

/// The default refers to no entity.
struct EntityRef {
  pool::Handle handle;
  KindIndex kind = 0;
  std::optional<Seat> seat;  // Only for a player.

  friend bool operator==(const EntityRef&, const EntityRef&) = default;
};

}  // namespace volley::sim
