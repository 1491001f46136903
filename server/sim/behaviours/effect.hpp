// Gives a timed effect to what it hits, or to its owner for hitting.
#pragma once

#include "server/sim/definitions/parameters.hpp"
#include "server/sim/entities/effects.hpp"

namespace volley::sim::behaviours {

class Effect : public Behaviour {
 public:
  explicit Effect(Parameters& read)
      : effect_(read.effect("name")), is_owners_(read.word("to", whom) == 1) {}

  void on_hit(World& world, const Strike& strike) const override {
    apply_effect(world, is_owners_ ? strike.bullet.source.owner : strike.target.actor, effect_);
  }

 private:
  static constexpr auto whom = std::to_array<std::string_view>({"target", "owner"});

  EffectIndex effect_;
  bool is_owners_;
};

}  // namespace volley::sim::behaviours
