#include "protocol/hunting/strategy.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/motion/path.hpp"

namespace volley::hunting {
namespace {

constexpr int headings = 12;
constexpr Fixed fighting_range = Fixed::units(240);
constexpr Fixed firing_range = Fixed::units(700);
constexpr Fixed objective_range = Fixed::units(600);
constexpr Fixed safety_margin = Fixed::units(10);
// In units of distance from the goal.
constexpr double cost_of_a_hit = 400;

// Counts the items of a JSON array of strings.
std::ptrdiff_t count_strings(std::string_view json) {
  std::ptrdiff_t quotes = 0;
  for (std::size_t at = 0; at < json.size(); at += json[at] == '\\' ? 2 : 1) {
    if (json[at] == '"') ++quotes;
  }
  return quotes / 2;
}

// The tick, from 2 up to `most`, in which something at that offset comes nearest.
std::int32_t nearest_tick(Vec offset, Vec velocity, std::int32_t most) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(
      -dot(offset, velocity) / std::max<std::int64_t>(dot(velocity, velocity), 1), 2, most));
}

}  // namespace

std::optional<std::string> Strategy::answer(std::string_view name, std::string_view json) {
  const std::ptrdiff_t options = name == "choose" ? count_strings(json) : 0;
  if (options == 0) return std::nullopt;
  return std::to_string(random_() % options + 1);
}

void Strategy::begin(const Body& own, int tick_rate) {
  own_ = own;
  tick_rate_ = tick_rate;
  foresight_ticks_ = tick_rate / 3;
  way_ = std::min(own.speed * foresight_ticks_, max_speed);
  threats_.clear();
  foe_ = objective_ = hidden_ = std::nullopt;
}

void Strategy::note_threat(Vec position, Vec velocity, Fixed radius) {
  if (!is_in_alert_range(position, radius)) return;
  const Vec offset = position - own_.position;
  const Fixed reach = radius + own_.radius + safety_margin;
  // Most pass too far off for any move to meet them. The last term allows for whole ticks.
  const Vec nearest = offset + velocity * nearest_tick(offset, velocity, foresight_ticks_);
  const Fixed step{std::abs(velocity.x.raw) + std::abs(velocity.y.raw)};
  if (is_within(nearest, reach + way_ + step + Fixed::units(1)))
    threats_.push_back({offset, velocity, reach});
}

void Strategy::note_chaser(Vec position, Fixed radius, Fixed usual_speed) {
  if (is_in_alert_range(position, radius + own_.radius))
    note_threat(position, limited(own_.position - position, usual_speed / 2), radius + own_.radius);
}

void Strategy::note_foe(const Obstacles& obstacles, Vec position) {
  const Vec own = own_.position;
  if (!is_within(position - own, foe_ ? length_of(*foe_ - own) : firing_range * 4)) return;
  if (obstacles.can_see(own, position, own_.side)) {
    foe_ = position;
  } else {
    note_hidden(position);
  }
}

void Strategy::note_objective(const Obstacles& obstacles, Vec position) {
  const Vec own = own_.position;
  if (is_within(position - own, objective_ ? length_of(*objective_ - own) : objective_range) &&
      obstacles.is_walkable(own, position, {})) {
    objective_ = position;
  } else {
    note_hidden(position);
  }
}

void Strategy::note_hidden(Vec position) {
  if (!hidden_ || is_within(position - own_.position, length_of(*hidden_ - own_.position)))
    hidden_ = position;
}

Vec Strategy::choose_goal(Vec arena_size, Tick now) {
  const std::int32_t patience = 3 * tick_rate_;
  if (!wandering_since_ || std::abs(now - *wandering_since_) > patience) {
    const auto anywhere = [&](Fixed side) {
      return Fixed{static_cast<std::int32_t>(random_() % side.raw)};
    };
    wander_to_ = {anywhere(arena_size.x), anywhere(arena_size.y)};
    wandering_since_ = now;
    // The bot sometimes ignores its objective, which may be a pickup that it cannot take.
    is_collecting_ = random_() % 3 != 0;
  }
  if (objective_ && is_collecting_) return *objective_;
  if (foe_)
    return *foe_ + polar(fighting_range, direction_of(own_.position - *foe_) + Angle::degrees(25));
  return is_collecting_ ? hidden_.value_or(wander_to_) : wander_to_;
}

Vec Strategy::next_corner(const Obstacles& obstacles, Vec goal, Tick now) {
  const Vec own = own_.position;
  const Fixed radius = own_.radius;
  if (foe_ || obstacles.is_walkable(own, goal, radius)) return goal;
  if (!planned_at_ || std::abs(now - *planned_at_) > tick_rate_) {
    planned_at_ = now;
    const Vec size = obstacles.arena().size();
    path_ = find_path(obstacles,
                      NodeGrid::covering(size, NodeGrid::cell_for(size, Fixed::units(32)), radius),
                      own, goal)
                .value_or(std::vector<Vec>());
    std::ranges::reverse(path_);
  }
  while (path_.size() > 1 && (is_within(path_.back() - own, radius) ||
                              obstacles.is_walkable(own, path_[path_.size() - 2], radius)))
    path_.pop_back();
  return path_.empty() ? goal : path_.back();
}

// A weapon that is charged fires as its button is let go.
Buttons Strategy::triggers(std::span<const Weapon> weapons, const Arms& arms) const {
  Buttons buttons = 0;
  for (const Arm& arm : arms) {
    const Weapon& weapon = weapons[arm.weapon];
    const bool is_charged = weapon.handling.charge_ticks > 0 &&
                            arm.handling.charged_ticks >= weapon.handling.charge_ticks;
    if (!is_charged) buttons |= weapon.button;
    const bool is_spent = arm.handling.spent >= weapon.handling.magazine &&
                          weapon.handling.reserve == arm.handling.drawn;
    if (is_spent && !arm.handling.is_stowed && !arm.handling.holds_switch)
      buttons |= weapon.handling.switch_button;
  }
  return foe_ && is_within(*foe_ - own_.position, firing_range) ? buttons : Buttons{};
}

// Scores a move by how deep it goes into each threat's reach. Earlier contact counts for more.
double Strategy::danger_of(Vec stride) const {
  const std::int32_t ticks = foresight_ticks_;
  double danger = 0;
  for (const auto& [offset, velocity, reach] : threats_) {
    const Vec closing = velocity - stride;
    const std::int32_t nearest = nearest_tick(offset, closing, ticks);
    const Vec gap = offset + closing * nearest;
    if (!is_within(gap, reach)) continue;
    const double depth = 1 - length_of(gap).to_double() / reach.to_double();
    if (depth > 0) danger += (0.5 + depth) * (2.0 * ticks - nearest) / ticks;
  }
  return danger;
}

Intent Strategy::decide(const Obstacles& obstacles, Tick now, std::span<const Weapon> weapons,
                        const Arms& arms) {
  const Vec own = own_.position;
  const Vec goal = next_corner(obstacles, choose_goal(obstacles.arena().size(), now), now);
  const Angle ahead = direction_of(goal - own);
  double least_cost = HUGE_VAL;
  for (int choice = 0; choice <= headings; ++choice) {
    const Angle heading = ahead + Angle::degrees(choice * 360 / headings);
    const bool stands = choice == headings;
    const Vec end = obstacles.slide(own, stands ? Vec{} : polar(way_, heading), own_.radius);
    // The distance is measured a quarter of the way along, so that the bot does not stop short of a
    // nearby goal.
    const double detour = 4 * length_of(goal - own - (end - own) / 4).to_double();
    if (detour >= least_cost) continue;
    const double danger = danger_of((end - own) / foresight_ticks_);
    const double cost = cost_of_a_hit * danger + detour;
    if (cost >= least_cost) continue;
    least_cost = cost;
    intent_ = {.heading = heading,
               .aim = intent_.aim,
               .throttle = stands ? std::uint8_t{0} : Intent::full_throttle,
               .buttons = danger > 1 ? dash_button : Buttons{}};
  }
  if (foe_) {
    intent_.aim = direction_of(*foe_ - own);
    intent_.buttons |= triggers(weapons, arms);
  }
  return intent_;
}

}  // namespace volley::hunting
