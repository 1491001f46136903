// Every part that a kind of entity can have, and which kinds have each.
#pragma once

#include "server/sim/definitions/parameters.hpp"

namespace volley::sim {

struct PartType {
  bool (*suits)(PartParameters& read) = nullptr;
  std::shared_ptr<const Part> (*make)(PartParameters& read) = nullptr;
};

/// A kind's parts run in this order.
[[nodiscard]] std::span<const PartType> part_types();

}  // namespace volley::sim
