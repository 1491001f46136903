// How a hunting bot plays: it aims, dodges, collects, goes to fallen teammates, and finds its way
// round walls. A client's bot tells it what is on the screen, and the server's what is in the
// world.
#pragma once

#include <random>
#include <string>

#include "protocol/motion/obstacles.hpp"
#include "protocol/motion/weapon.hpp"

namespace volley::hunting {

constexpr int decisions_per_second = 15;

class Strategy {
 public:
  struct Body {
    Vec position;
    Fixed radius;
    Fixed speed;
    Side side = no_side;
  };

  explicit Strategy(std::uint32_t seed) : random_(seed) {}

  /// Returns the JSON to send back under the same name: a random option of a `choose` message.
  [[nodiscard]] std::optional<std::string> answer(std::string_view name, std::string_view json);

  // A decision takes `begin`, then a note for each thing, and then `decide`.

  void begin(const Body& own, int tick_rate);
  /// Whether a threat there could matter. It saves working out the arguments of `note_threat`.
  [[nodiscard]] bool is_in_alert_range(Vec position, Fixed radius) const {
    return is_within(position - own_.position, alert_range + radius);
  }
  void note_threat(Vec position, Vec velocity, Fixed radius);
  /// For an enemy's body, which is taken to be coming at half of `usual_speed`.
  void note_chaser(Vec position, Fixed radius, Fixed usual_speed);
  void note_foe(const Obstacles& obstacles, Vec position);
  /// For a pickup, or a fallen teammate.
  void note_objective(const Obstacles& obstacles, Vec position);
  [[nodiscard]] Intent decide(const Obstacles& obstacles, Tick now, std::span<const Weapon> weapons,
                              const Arms& arms);

 private:
  static constexpr Fixed alert_range = Fixed::units(320);

  struct Threat {
    Vec offset;
    Vec velocity;
    Fixed reach;
  };

  void note_hidden(Vec position);
  [[nodiscard]] Vec choose_goal(Vec arena_size, Tick now);
  /// Returns the goal itself, or the next corner of a path to it.
  [[nodiscard]] Vec next_corner(const Obstacles& obstacles, Vec goal, Tick now);
  [[nodiscard]] Buttons triggers(std::span<const Weapon> weapons, const Arms& arms) const;
  [[nodiscard]] double danger_of(Vec stride) const;

  std::mt19937 random_;
  Intent intent_;
  Body own_;
  int tick_rate_ = 1;
  std::int32_t foresight_ticks_ = 1;
  Fixed way_;  // How far it can walk in that time.
  std::vector<Threat> threats_;
  std::optional<Vec> foe_;        // The nearest in sight.
  std::optional<Vec> objective_;  // The nearest in sight.
  std::optional<Vec> hidden_;     // The nearest foe or objective that is out of sight.
  std::vector<Vec> path_;         // Its corners, the next one last.
  std::optional<Tick> planned_at_;
  bool is_collecting_ = true;
  Vec wander_to_;
  std::optional<Tick> wandering_since_;
};

}  // namespace volley::hunting
