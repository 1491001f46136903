// Every part that a kind of entity can have, and the presets that have each.
#pragma once

#include "server/sim/definitions/parameters.hpp"

namespace volley::sim {

struct PartType {
  std::vector<Preset> presets;
  std::shared_ptr<const Part> (*make)(PartParameters& read) = nullptr;
};

/// A kind's parts run in this order.
[[nodiscard]] std::span<const PartType> part_types();

}  // namespace volley::sim
