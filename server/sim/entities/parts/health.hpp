// Makes an entity a target: bullets hit it, and it dies when its health runs out.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Health : public Part {
 public:
  explicit Health(Parameters& read) : full_(read.health("health", 1)) {}

  void shape(EntityKind& kind) const override { kind.full_health = full_; }
  void on_spawn(World& /*world*/, Entity entity) const override {
    entity.health() = entity.kind().full_health;
  }

 private:
  sim::Health full_;
};

}  // namespace volley::sim::parts
