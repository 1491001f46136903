// Gives a timed effect to what it hits, or to its owner for hitting.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/entities/parts/stats.hpp"

namespace volley::sim::behaviours {

class Effect : public Behaviour {
 public:
  explicit Effect(Parameters& read)
      : effect_(read.effect("name")), is_owners_(read.word("to", whom) == 1) {}

  void on_hit(World& world, Rules& /*rules*/, const Strike& strike) const override {
    const Entity entity =
        world.find_in_play(is_owners_ ? strike.bullet.source.owner : strike.target.entity);
    if (entity) parts::Stats::apply_effect(world, entity, effect_);
  }

 private:
  static constexpr auto whom = std::to_array<std::string_view>({"target", "owner"});

  EffectIndex effect_;
  bool is_owners_;
};

}  // namespace volley::sim::behaviours
