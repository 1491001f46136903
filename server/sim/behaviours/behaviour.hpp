// One part that a bullet is built from. It holds its parameters and no state: that is in the
// `BehaviourState`.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"
#include "server/sim/collision/targets.hpp"

namespace volley::sim {

struct World;

/// Why a bullet died. No death behaviour runs for one that is `removed`.
enum class Cause : std::uint8_t { hit, wall, expiry, trigger, removed };

struct Death {
  Cause cause = Cause::removed;
  EntityId victim;  // Of the hit.
};

/// A hit that has been dealt, by touch, by area or by a chain's jump.
struct Strike {
  const Bullet& bullet;
  const Target& target;
  Health damage = 0;
  bool is_first = false;  // Of this bullet's life.
};

/// What a movement with no closed form has to decide one move with.
struct SteeringContext {
  Vec position;
  Fixed speed;
  std::int32_t phase_age = 0;
  Allegiance allegiance;
  const Source& source;
  BehaviourState& state;  // Keep its angle the direction of the move.
  bool is_spent = false;  // Set it to end the bullet after this move.
};

/// Acts at `first`, and then `every` so many ticks, counting from the start of the phase.
struct Timer {
  std::int32_t first = 1;
  std::int32_t every = 1;
  std::int32_t times = INT32_MAX;

  /// How often it has acted by the end of that tick.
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
  BulletKindIndex kind = 0;
  std::int64_t count = 0;
  bool at_death = false;  // So only one of its phases can have them.
};

class Behaviour {
 public:
  virtual ~Behaviour() = default;

  /// Sets what it decides of a phase, once, as the game is loaded.
  virtual void shape(Motion& /*motion*/, Phase& /*phase*/) const {}

  /// For one that has made itself the phase's steering: this tick's move. It runs during the pass,
  /// so it changes nothing but the helm.
  [[nodiscard]] virtual Vec steer(World& /*world*/, SteeringContext& /*step*/) const { return {}; }

  /// For one that has made itself a watcher of the phase: runs in every tick, after the move. That
  /// is during the pass, so it must launch and hurt nothing. True has `act` run after the hits.
  [[nodiscard]] virtual bool watch(World& /*world*/, const Bullet& /*bullet*/) const {
    return false;
  }

  // These run between passes, and may launch and hurt.
  virtual void act(World& /*world*/, const Bullet& /*bullet*/) const {}
  virtual void on_hit(World& /*world*/, const Strike& /*strike*/) const {}
  virtual void on_death(World& /*world*/, const Bullet& /*bullet*/, Death /*death*/) const {}

  [[nodiscard]] virtual std::optional<SubBullets> sub_bullets(std::int32_t /*phase_ticks*/) const {
    return std::nullopt;
  }

  /// When `act` runs without being asked for.
  [[nodiscard]] const std::optional<Timer>& timer() const { return timer_; }

 protected:
  explicit Behaviour(std::optional<Timer> timer = std::nullopt) : timer_(timer) {}

 private:
  std::optional<Timer> timer_;
};

}  // namespace volley::sim
