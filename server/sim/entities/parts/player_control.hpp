// Aims an entity, and chooses its stride, by its player's intent.
#pragma once

#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/stats.hpp"
#include "server/sim/entities/parts/walking.hpp"

namespace volley::sim::parts {

class PlayerControl : public Part {
 public:
  explicit PlayerControl(Parameters& read) : speed_(read.speed("speed")) {}

  void shape(EntityKind& kind) const override {
    kind.speed = speed_;
    kind.is_player = true;
  }

  void move(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) {
      Player& player = *world.player(entity.seat().value_or(0));
      entity.aim() = player.intent.aim;
      if (!entity.alive()) return;
      player.protected_ticks_left = player.intent.holds(world.firing_buttons)
                                        ? 0
                                        : std::max(player.protected_ticks_left - 1, 0);
      auto& walker = entity.get<Walking::State>();
      walker.stride = stride(player.intent, pool.kind().gait(), Stats::of(entity).speed,
                             player.dash, walker.momentum);
    });
  }

 private:
  Fixed speed_;
};

}  // namespace volley::sim::parts
