// One behaviour that a kind of bullet is built from, such as homing or splitting. The object holds
// the kind's parameters. What changes in flight is in each bullet's `BehaviourState`.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"
#include "server/sim/collision/targets.hpp"
#include "server/sim/definitions/parameters.hpp"

namespace volley::sim {

class Rules;
struct World;

struct Death {
  Cause cause = Cause::removed;
  EntityId victim;             // Only for `Cause::hit`.
  bool is_at_blocker = false;  // Only for `Cause::wall`.
};

/// A hit that has been dealt, by touch, by area or by a chain's jump.
struct Strike {
  const Bullet& bullet;
  const Target& target;
  Health damage = 0;
  bool is_contact = false;  // Whether the bullet itself touched the target.
  bool is_first = false;    // Whether it is the first in the bullet's life.
};

/// What a steering behaviour needs to choose one move.
struct SteeringContext {
  Vec position;
  Fixed speed;
  std::int32_t phase_age = 0;
  Allegiance allegiance;
  const Source& source;
  BehaviourState& state;  // The steering sets its angle to the direction of the move.
  bool is_spent = false;  // Set it to end the bullet after this move.
};

/// Acts at `first`, and then `every` so many ticks, counting from the start of the phase.
struct Timer {
  std::int32_t first = 1;
  std::int32_t every = 1;
  std::int32_t times = INT32_MAX;

  /// How often the timer has fired by the end of the tick in which the phase has that age.
  [[nodiscard]] std::int32_t count_by(std::int32_t age) const {
    if (age < first) return 0;
    return std::min(times, (age - first) / every + 1);
  }
  [[nodiscard]] std::optional<std::int32_t> next_after(std::int32_t age) const {
    const std::int32_t done = count_by(age);
    return done < times ? std::optional(first + done * every) : std::nullopt;
  }
};

/// Sub-bullets, for telling the designer how many a weapon keeps alive.
struct SubBullets {
  const Pattern* pattern = nullptr;
  std::int64_t count = 0;
  bool at_death = false;  // A bullet dies once, so only one phase's count.
};

class Behaviour {
 public:
  virtual ~Behaviour() = default;

  /// Sets the fields of the phase that it decides. Runs once, as the game is loaded.
  virtual void shape(Motion& /*motion*/, Phase& /*phase*/) const {}

  // These two run inside the narrow phase, so they must add and remove nothing.
  /// Returns this tick's move, if `shape` has made this behaviour the phase's steering.
  [[nodiscard]] virtual Vec steer(World& /*world*/, SteeringContext& /*context*/) const {
    return {};
  }
  /// Runs after each move, if `shape` has made this behaviour one of the phase's watchers. Returns
  /// true to have `act` run after the tick's hits.
  [[nodiscard]] virtual bool watch(World& /*world*/, const Bullet& /*bullet*/) const {
    return false;
  }

  // These three run between passes, and may launch and hurt.
  virtual void act(World& /*world*/, Rules& /*rules*/, const Bullet& /*bullet*/) const {}
  virtual void on_hit(World& /*world*/, Rules& /*rules*/, const Strike& /*strike*/) const {}
  virtual void on_death(World& /*world*/, Rules& /*rules*/, const Bullet& /*bullet*/,
                        Death /*death*/) const {}

  /// Returns what it launches in a phase of that length, or nullopt if it launches nothing.
  [[nodiscard]] virtual std::optional<SubBullets> sub_bullets(std::int32_t /*phase_ticks*/) const {
    return std::nullopt;
  }

  /// When `act` runs by the clock, or nullopt if it never does.
  [[nodiscard]] const std::optional<Timer>& timer() const { return timer_; }

 protected:
  explicit Behaviour(std::optional<Timer> timer = std::nullopt) : timer_(timer) {}

 private:
  std::optional<Timer> timer_;
};

}  // namespace volley::sim
