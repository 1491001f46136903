// The cooldowns of the weapons that an entity has put down, so that changing weapons resets none.
#pragma once

#include "protocol/motion/serial.hpp"
#include "protocol/motion/weapon.hpp"
#include "server/sim/hasher.hpp"

namespace volley::sim {

class Holster {
 public:
  /// Notes that the weapon has that many more ticks to cool down.
  void put(WeaponIndex weapon, std::int32_t ticks, Tick now) {
    cooling_.erase_if([&](const Cooling& one) { return one.weapon == weapon || one.ready <= now; });
    if (ticks == 0) return;
    if (cooling_.full()) forget_soonest();
    cooling_.push_back({now, now + ticks, weapon});
  }

  /// Returns how many ticks the weapon has still to cool down.
  [[nodiscard]] std::int32_t ticks_left(WeaponIndex weapon, Tick now) const {
    const auto* found = std::ranges::find(cooling_, weapon, &Cooling::weapon);
    const std::optional<Cooling> cooling = found != cooling_.end() ? *found : forgotten_;
    if (!cooling) return 0;
    // The present tick does not count yet, since its weapons may be still to run.
    return std::max(cooling->ready - std::max(now - 1, cooling->since), 0);
  }

  void add_to(Hasher& hasher) const {
    const auto& [cooling, forgotten] = *this;
    hasher.add(cooling, forgotten);
  }

 private:
  struct Cooling {
    Tick since;
    Tick ready;
    WeaponIndex weapon = 0;
  };

  void forget_soonest() {
    const Cooling soonest = *std::ranges::min_element(cooling_, {}, &Cooling::ready);
    cooling_.erase_if([&](const Cooling& one) { return one.weapon == soonest.weapon; });
    if (!forgotten_ || forgotten_->ready < soonest.ready) forgotten_ = soonest;
  }

  InlineList<Cooling, max_weapons_held> cooling_;
  /// The latest that had to make room. Every weapon that is not listed waits for it.
  std::optional<Cooling> forgotten_;
};

}  // namespace volley::sim
