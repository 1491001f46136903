// Weapon definitions, and the state of a held weapon. Clients run this too, to predict their shots.
#pragma once

#include <optional>
#include <span>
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

/// What a weapon has besides its rate of fire. By default it has none of it.
struct Handling {
  std::uint16_t magazine = 0;            // How many shots it holds. With 0 it needs no ammunition.
  std::optional<std::uint16_t> reserve;  // The shots that reloading draws on. Nullopt for endless.
  std::uint16_t reload_ticks = 0;
  /// If not 0, the trigger must be held for this long, and the weapon fires as it is released.
  std::uint16_t charge_ticks = 0;
  std::uint16_t switch_ticks = 0;  // From being selected until it can fire.
  Buttons reload_button = 0;
  /// Of a player's weapons that share this button only one is selected, and a press takes the next.
  Buttons switch_button = 0;
  Fixed recoil;  // The impulse of a shot on its shooter, per tick.

  friend bool operator==(const Handling&, const Handling&) = default;
};

struct Weapon {
  std::string name;
  Pattern pattern;
  FireRate rate;
  Buttons button = fire_button;  // With none, the weapon fires automatically.
  /// At the pool's cap, a shot ends this weapon's oldest bullet instead of being refused.
  bool retires_oldest = false;
  /// Picking this weapon up replaces a held weapon with the same slot. 0 means no slot.
  int slot = 0;
  Handling handling;
  std::string data;  // For clients: a JSON object, or empty.

  [[nodiscard]] FireRate rate_times(Ratio factor) const {
    return {factor.of(rate.shots, FireRate::max_shots), rate.ticks};
  }
};

/// The buttons that end a newcomer's protection.
[[nodiscard]] Buttons firing_buttons(std::span<const Weapon> weapons);

/// What a weapon's holder does with it in one tick.
struct Grip {
  bool holds_trigger = false;
  bool wants_reload = false;
  bool fires_once_charged = true;  // Rather than on release.
  bool keeps_charge = false;

  /// An automatic weapon waits until its holder's spawn protection ends.
  [[nodiscard]] static Grip of_player(const Weapon& weapon, const Intent& intent,
                                      bool is_protected) {
    const bool is_automatic = weapon.button == 0;
    return {is_automatic ? !is_protected : intent.holds(weapon.button),
            intent.holds(weapon.handling.reload_button), is_automatic,
            intent.is_missing && !is_automatic};
  }
};

/// The state that a weapon's `Handling` needs. By default it is loaded, selected and idle.
struct HandlingState {
  std::uint16_t spent = 0;  // The shots that are gone from the magazine.
  std::uint16_t drawn = 0;  // Those that are gone from the reserve.
  std::uint16_t reload_ticks_left = 0;
  std::uint16_t charged_ticks = 0;
  std::uint16_t switch_ticks_left = 0;
  bool is_stowed = false;
  bool holds_switch = false;   // Whether the switch button was down in the last tick.
  std::uint8_t cancelled = 0;  // How many shots the rules have cancelled. It wraps.

  friend bool operator==(const HandlingState&, const HandlingState&) = default;
};

/// The state of one weapon that a player or an enemy holds. Both counters wrap.
struct Arm {
  Trigger trigger;
  std::uint16_t shots = 0;  // Shots fired so far, which sets a spiral's angle.
  WeaponIndex weapon = 0;
  std::uint8_t capped = 0;  // How many of `shots` a pool's cap refused entirely.
  bool held = false;
  HandlingState handling;

  // Each tick takes these two, in this order.

  /// Reloads and charges. Returns whether the weapon is about to fire.
  [[nodiscard]] bool prepare(const Weapon& definition, FireRate rate, Grip grip);
  /// Runs the cooldown. Returns how many shots are due, which is 0 unless it `fires`.
  [[nodiscard]] int advance(const Weapon& definition, FireRate rate, bool fires);

  /// For a shot that has launched something. A refused one costs no ammunition.
  void spend_round(const Weapon& definition) {
    if (handling.spent < definition.handling.magazine) ++handling.spent;
  }

  /// The seed for the next shot's jitter. It cannot come from the room's random generator, which
  /// clients do not have.
  [[nodiscard]] std::uint8_t seed(Tick tick, Seat seat) const {
    const std::uint64_t shot = std::uint64_t{shots} << 16 | std::uint64_t{weapon} << 8 | seat;
    return static_cast<std::uint8_t>(mix(shot << 32 | tick.value));
  }
};

using Arms = InlineList<Arm, max_weapons_held>;

/// Selects the arm, and stows the others that share its switch button.
void select_weapon(Arms& arms, std::span<const Weapon> weapons, const Arm& chosen);
/// For a player, before their weapons' tick: selects the next weapon where a switch was pressed.
void switch_weapons(Arms& arms, std::span<const Weapon> weapons, const Intent& intent);

}  // namespace volley
