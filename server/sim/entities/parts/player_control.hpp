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
      player.protected_ticks_left =
          player.intent.shoots() ? 0 : std::max(player.protected_ticks_left - 1, 0);
      const Fixed speed = Stats::of(entity).speed.of_speed(pool.kind().speed);
      entity.get<Walking::State>().stride =
          stride(player.intent, speed, world.game.player.dash, player.dash);
    });
  }

 private:
  Fixed speed_;
};

}  // namespace volley::sim::parts
