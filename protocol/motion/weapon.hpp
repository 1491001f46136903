// Weapon definitions, and the state of a held weapon. Clients run this too, to predict their shots.
#pragma once

#include <string>

#include "protocol/motion/inline_list.hpp"
#include "protocol/motion/intent.hpp"
#include "protocol/motion/mix.hpp"
#include "protocol/motion/pattern.hpp"
#include "protocol/motion/ratio.hpp"
#include "protocol/motion/serial.hpp"
#include "protocol/motion/trigger.hpp"

namespace volley {

using WeaponIndex = std::uint8_t;

constexpr std::size_t max_weapons = 256;
constexpr std::size_t max_weapons_held = 8;

struct Weapon {
  /// The values are on the wire.
  enum class Button : std::uint8_t { fire, alt_fire, none };

  std::string name;
  Pattern pattern;
  FireRate rate;
  Button button = Button::fire;  // With `none`, the weapon fires automatically.
  /// At the pool's cap, a shot ends this weapon's oldest bullet instead of being refused.
  bool retires_oldest = false;
  /// Picking this weapon up replaces a held weapon with the same slot. 0 means no slot.
  int slot = 0;

  [[nodiscard]] FireRate rate_times(Ratio factor) const {
    return {factor.of(rate.shots, FireRate::max_shots), rate.ticks};
  }

  /// Whether the trigger is held. An automatic weapon waits until its holder's spawn protection
  /// ends.
  [[nodiscard]] bool is_held(const Intent& intent, bool is_protected) const {
    if (button == Button::none) return !is_protected;
    return button == Button::fire ? intent.fire : intent.alt_fire;
  }
};

/// The state of one weapon that a player or an enemy holds. Both counters wrap.
struct Arm {
  Trigger trigger;
  std::uint16_t shots = 0;  // Shots fired so far, which sets a spiral's angle.
  WeaponIndex weapon = 0;
  std::uint8_t capped = 0;  // How many of `shots` a pool's cap refused entirely.
  bool held = false;

  /// The seed for the next shot's jitter. It cannot come from the room's random generator, which
  /// clients do not have.
  [[nodiscard]] std::uint8_t seed(Tick tick, Seat seat) const {
    const std::uint64_t shot = std::uint64_t{shots} << 16 | std::uint64_t{weapon} << 8 | seat;
    return static_cast<std::uint8_t>(mix(shot << 32 | tick.value));
  }
};

using Arms = InlineList<Arm, max_weapons_held>;

}  // namespace volley
