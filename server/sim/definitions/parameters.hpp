// How a behaviour asks for its parameters. The loader answers from the game file.
#pragma once

#include <span>
#include <string_view>

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim {

/// What the game file gives a number in, and what the simulation gets.
enum class Unit : std::uint8_t {
  count,      // A whole number, as it is.
  length,     // Units, as a Fixed.
  speed,      // Units a second, as a Fixed for a tick.
  time,       // Seconds, as ticks. Only 0 becomes no tick at all.
  angle,      // Degrees, in an Angle's units but not wrapped.
  turn_rate,  // Degrees a second, as a TurnRate.
  ratio,      // As a Ratio.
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

  // After a mistake each gives a harmless value, and the game is never played.
  virtual std::int32_t number(std::string_view key, Unit unit, const Bounds& bounds) = 0;
  virtual bool flag(std::string_view key, bool fallback) = 0;
  /// The index of one of the words. The first, if the key is left out.
  virtual std::size_t word(std::string_view key, Words words) = 0;
  /// A bit for each of the words that the key lists. All, if it is left out.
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

}  // namespace volley::sim
