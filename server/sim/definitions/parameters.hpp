// How a bullet's behaviour or an entity's part asks for its parameters. The loader answers from the
// game file.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "server/sim/definitions/game.hpp"

namespace volley::sim {

/// Why a bullet died. No death behaviour runs for one that is `removed`.
enum class Cause : std::uint8_t { hit, wall, expiry, trigger, removed };

/// What the game file gives a number in, and what the simulation gets.
enum class Unit : std::uint8_t {
  count,         // A whole number, as it is.
  length,        // Units, as a Fixed.
  speed,         // Units a second, as a Fixed for a tick.
  time,          // Seconds, as ticks. Only 0 becomes no tick at all.
  angle,         // Degrees, in an Angle's units but not wrapped.
  turn_rate,     // Degrees a second, as a TurnRate.
  ratio,         // As a Ratio.
  acceleration,  // Units a second squared, as a Fixed for a tick squared.
};

/// In the game file's units. A bound that is left out is the unit's own.
struct Bounds {
  std::optional<double> least;
  std::optional<double> most;
  /// For when the key is left out. Without one the key is required.
  std::optional<double> fallback;
};

/// The least time that is still a tick long.
constexpr double instant = 0.001;

class Parameters {
 public:
  using Words = std::span<const std::string_view>;

  virtual ~Parameters() = default;

  // After a mistake each of these returns a harmless value, and the game is never played.
  virtual std::int32_t number(std::string_view key, Unit unit, const Bounds& bounds) = 0;
  virtual bool flag(std::string_view key, bool fallback) = 0;
  /// Returns the index of the key's word, or 0 if the key is left out.
  virtual std::size_t word(std::string_view key, Words words) = 0;
  /// Returns a bit for each word that the key lists, or all bits if the key is left out.
  virtual unsigned word_set(std::string_view key, Words words) = 0;
  virtual BulletKindIndex bullet(std::string_view key) = 0;
  virtual EffectIndex effect(std::string_view key) = 0;
  /// Whether a key that has no default is given.
  virtual bool has(std::string_view key) = 0;

  std::int32_t count(std::string_view key, const Bounds& bounds) {
    return number(key, Unit::count, bounds);
  }
  Fixed length(std::string_view key, const Bounds& bounds = {}) {
    return {number(key, Unit::length, bounds)};
  }
  Fixed speed(std::string_view key, const Bounds& bounds = {}) {
    return {number(key, Unit::speed, bounds)};
  }
  std::int32_t time(std::string_view key, const Bounds& bounds = {.least = instant}) {
    return number(key, Unit::time, bounds);
  }
  TurnRate turn_rate(std::string_view key, const Bounds& bounds) {
    return {number(key, Unit::turn_rate, bounds)};
  }
  Ratio ratio(std::string_view key, const Bounds& bounds) {
    return {number(key, Unit::ratio, bounds)};
  }

  /// A time that is not bound by the longest life of a bullet.
  std::int32_t long_time(std::string_view key, double least,
                         std::optional<double> fallback = std::nullopt) {
    constexpr double hour = 3600;
    return time(key, {.least = least, .most = hour, .fallback = fallback});
  }
  Health health(std::string_view key, double least, std::optional<double> fallback = std::nullopt) {
    return static_cast<Health>(
        count(key, {.least = least, .most = UINT16_MAX, .fallback = fallback}));
  }

  /// The keys that effects and pickups share.
  Modifiers modifiers() {
    constexpr double max_caps = Modifiers::max_caps;
    return {
        .damage = ratio("damage", {.fallback = 1}),
        .rate = ratio("rate", {.fallback = 1}),
        .speed = ratio("speed", {.fallback = 1}),
        .pellets = count("pellets", {.least = -max_pellets, .most = max_pellets, .fallback = 0}),
        .caps = count("caps", {.least = -max_caps, .most = max_caps, .fallback = 0})};
  }

  /// How far something looks for a foe.
  Fixed range() { return length("range", {.most = 4096, .fallback = 600}); }

  /// The keys that weapons and emitters share.
  Pattern pattern(bool usually_aimed = false) {
    Pattern read{.bullet = bullet("bullet"),
                 .pellets = count("pellets", {.least = 1, .most = max_pellets, .fallback = 1})};
    if (has("spread")) read.spread = number("spread", Unit::angle, {.least = 0});
    const std::int32_t jitter =
        number("jitter", Unit::angle, {.least = 0, .most = 90, .fallback = 0});
    read.jitter = static_cast<std::uint8_t>(
        std::min((jitter + Fan::jitter_step - 1) / Fan::jitter_step, 255));
    read.spiral = Angle::wrapped(number("spiral", Unit::angle, {.fallback = 0}));
    read.aimed = flag("aimed", usually_aimed);
    read.range = range();
    read.angle = Angle::wrapped(number("angle", Unit::angle, {.fallback = 0}));
    read.is_absolute = flag("absolute", false);
    if (has("speed")) read.speed = speed("speed");
    constexpr Bounds either_way{.least = -10'000, .most = 10'000, .fallback = 0};
    read.speed_per_pellet = speed("speed_per_pellet", either_way);
    if (has("speed_per_shot") || has("speed_shots")) {
      read.speed_per_shot = speed("speed_per_shot", {either_way.least, either_way.most});
      read.speed_shots = count("speed_shots", {.least = 2, .most = UINT8_MAX});
    }
    return read;
  }

  /// Which deaths set a behaviour off.
  class Causes {
   public:
    explicit Causes(Parameters& read) : bits_(read.word_set("on", names)) {}
    [[nodiscard]] bool include(Cause cause) const {
      return (bits_ >> static_cast<unsigned>(cause) & 1U) != 0;
    }

   private:
    static constexpr auto names =
        std::to_array<std::string_view>({"hit", "wall", "expiry", "trigger"});
    unsigned bits_;
  };
};

/// What a part can ask for besides.
class PartParameters : public Parameters {
 public:
  virtual WeaponIndex weapon(std::string_view key) = 0;
  /// One of the two keys may be given: the first with one name, or the second with a list.
  virtual std::vector<WeaponIndex> weapons(std::string_view one, std::string_view many) = 0;
  /// For a table from names of pickups or entities to chances.
  virtual std::vector<std::pair<KindIndex, Ratio>> pickup_chances(std::string_view key) = 0;
  /// Returns nullopt if the key is left out.
  virtual std::optional<Allegiance> team(std::string_view key) = 0;
  /// For the share of its speed that a body loses in a second.
  virtual Drag drag(std::string_view key, double fallback) = 0;
  /// Which table of the game file the kind is in.
  [[nodiscard]] virtual Preset preset() const = 0;
  /// A table that is left out reads as an empty one.
  virtual void table(std::string_view key, const std::function<void(Parameters&)>& read) = 0;

  // Which parts a kind of [entities] has goes by its keys.
  [[nodiscard]] bool is_pickup() {
    if (preset() != Preset::entity) return preset() == Preset::pickup;
    return flag("pickup", has("heal") || has("effect") || has("modifiers"));
  }
  [[nodiscard]] bool walks() {
    if (preset() != Preset::entity) return preset() != Preset::pickup;
    return has("speed") || has("move") || has("weapons") || (has("weapon") && !is_pickup());
  }
};

}  // namespace volley::sim
