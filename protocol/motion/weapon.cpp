#include "protocol/motion/weapon.hpp"

#include <utility>

namespace volley {
namespace {

int rounds_to_draw(const Handling& rules, const HandlingState& state) {
  if (!rules.reserve) return state.spent;
  return std::clamp<int>(*rules.reserve - state.drawn, 0, state.spent);
}

void reload(const Handling& rules, HandlingState& state, bool is_wanted) {
  if (state.reload_ticks_left == 0) {
    if ((is_wanted || state.spent >= rules.magazine) && rounds_to_draw(rules, state) > 0)
      state.reload_ticks_left = rules.reload_ticks;
  }
  if (state.reload_ticks_left == 0) return;
  if (--state.reload_ticks_left > 0) return;
  const auto rounds = static_cast<std::uint16_t>(rounds_to_draw(rules, state));
  state.spent -= rounds;
  if (rules.reserve) state.drawn += rounds;
}

}  // namespace

Buttons firing_buttons(std::span<const Weapon> weapons) {
  Buttons buttons = fire_button | alt_fire_button;
  for (const Weapon& weapon : weapons) buttons |= weapon.button;
  return buttons;
}

bool Arm::prepare(const Weapon& definition, FireRate rate, Grip grip) {
  const Handling& rules = definition.handling;
  HandlingState& state = handling;
  if (state.switch_ticks_left > 0) --state.switch_ticks_left;
  const bool is_in_hand = !state.is_stowed && state.switch_ticks_left == 0;
  if (is_in_hand && rules.magazine > 0) reload(rules, state, grip.wants_reload);
  const bool is_loaded =
      rules.magazine == 0 || (state.spent < rules.magazine && state.reload_ticks_left == 0);

  held = grip.holds_trigger && is_in_hand && is_loaded;
  const bool is_ready = is_in_hand && is_loaded && trigger.is_ready(rate);
  if (rules.charge_ticks == 0) return held && is_ready;

  if (grip.keeps_charge) return false;
  if (!held || !is_ready)
    return std::exchange(state.charged_ticks, 0) >= rules.charge_ticks && is_ready;
  if (state.charged_ticks < rules.charge_ticks) ++state.charged_ticks;
  return grip.fires_once_charged && state.charged_ticks >= rules.charge_ticks;
}

int Arm::advance(const Weapon& definition, FireRate rate, bool fires) {
  if (!fires) return trigger.advance(rate, 0);
  const Handling& rules = definition.handling;
  handling.charged_ticks = 0;
  if (rules.charge_ticks > 0) return trigger.advance(rate, 1);
  return trigger.advance(rate, rules.magazine > 0 ? rules.magazine - handling.spent : INT32_MAX);
}

void select_weapon(Arms& arms, std::span<const Weapon> weapons, const Arm& chosen) {
  const Handling& rules = weapons[chosen.weapon].handling;
  for (Arm& arm : arms) {
    HandlingState& state = arm.handling;
    if (rules.switch_button == 0 ||
        weapons[arm.weapon].handling.switch_button != rules.switch_button)
      continue;
    const bool was_stowed = std::exchange(state.is_stowed, &arm != &chosen);
    if (state.is_stowed) {
      state.reload_ticks_left = state.charged_ticks = state.switch_ticks_left = 0;
    } else if (was_stowed) {
      state.switch_ticks_left = rules.switch_ticks;
    }
  }
}

void switch_weapons(Arms& arms, std::span<const Weapon> weapons, const Intent& intent) {
  if (intent.is_missing) return;
  Buttons done = 0;
  for (const Arm& first : arms) {
    const Buttons button = weapons[first.weapon].handling.switch_button;
    if (button == 0 || (done & button) != 0) continue;
    done |= button;

    const bool is_pressed = intent.holds(button) && !first.handling.holds_switch;
    InlineList<const Arm*, max_weapons_held> group;
    std::optional<std::size_t> selected;
    for (Arm& arm : arms) {
      if (weapons[arm.weapon].handling.switch_button != button) continue;
      if (!selected && !arm.handling.is_stowed) selected = group.size();
      arm.handling.holds_switch = intent.holds(button);
      group.push_back(&arm);
    }
    select_weapon(arms, weapons,
                  *group[(selected.value_or(0) + (is_pressed ? 1 : 0)) % group.size()]);
  }
}

}  // namespace volley
