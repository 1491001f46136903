// Weapons, and their state in someone's hands. A client runs this too, to show its shots at once.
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
  Button button = Button::fire;  // With none, it fires by itself.
  /// At the cap it ends its own oldest bullet, rather than be refused.
  bool retires_oldest = false;
  /// Picking it up replaces the weapon that has the same slot. 0 is no slot.
  int slot = 0;

  [[nodiscard]] FireRate rate_times(Ratio factor) const {
    return {factor.of(rate.shots, FireRate::max_shots), rate.ticks};
  }

  /// One that fires by itself waits for the end of its holder's protection.
  [[nodiscard]] bool is_held(const Intent& intent, bool is_protected) const {
    if (button == Button::none) return !is_protected;
    return button == Button::fire ? intent.fire : intent.alt_fire;
  }
};

/// A weapon in someone's hands. Both counts wrap.
struct Arm {
  Trigger trigger;
  std::uint16_t shots = 0;  // Turns a spiral.
  WeaponIndex weapon = 0;
  std::uint8_t capped = 0;  // Those of the shots that launched nothing.
  bool held = false;

  /// For the next shot's jitter. It is not drawn from the room's generator, which no client has.
  [[nodiscard]] std::uint8_t seed(Tick tick, Seat seat) const {
    const std::uint64_t shot = std::uint64_t{shots} << 16 | std::uint64_t{weapon} << 8 | seat;
    return static_cast<std::uint8_t>(mix(shot << 32 | tick.value));
  }
};

using Arms = InlineList<Arm, max_weapons_held>;

}  // namespace volley
