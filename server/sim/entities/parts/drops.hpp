// Leaves pickups or other entities where the entity dies, each by its own chance.
#pragma once

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Drops : public Part {
 public:
  explicit Drops(PartParameters& read) : drops_(read.pickup_chances("drops")) {}

  [[nodiscard]] bool is_used() const override { return !drops_.empty(); }

  void on_death(World& world, Entity entity) const override {
    for (const auto& [kind, chance] : drops_) {
      if (world.random.between(0, Ratio::one - 1) < chance.raw)
        spawn_entity(world, kind, entity.position());
    }
  }

 private:
  std::vector<std::pair<KindIndex, Ratio>> drops_;
};

}  // namespace volley::sim::parts
