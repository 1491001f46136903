// Puts an entity on the enemies' team. A player's team comes from their seat instead.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Hostile : public Part {
 public:
  explicit Hostile(Parameters& /*read*/) {}

  void shape(EntityKind& kind) const override { kind.allegiance = Allegiance::of_enemies(); }
};

}  // namespace volley::sim::parts
