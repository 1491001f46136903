// Reads a section's values in the game file's units, and gives them in the simulation's.
#pragma once

#include "server/content/section.hpp"
#include "server/sim/definitions/parameters.hpp"

namespace volley::content {

/// What is read first, because the rest of the game refers to it.
struct Declarations {
  std::optional<int> tick_rate;  // Nothing if it had a mistake.
  Names bullets;
  Names weapons;
  Names effects;
  Names enemies;
  Names pickups;
};

/// A value that had a mistake becomes 1. Such a game is never played.
class Values : public sim::Parameters {
 public:
  /// The longest delay, in seconds, where the wire sets no limit.
  static constexpr double hour = 3600;

  Values(Section& section, const Declarations& declared) : section_(section), declared_(declared) {}

  /// Nothing if it had a mistake.
  std::optional<std::int32_t> checked(std::string_view key, sim::Unit unit,
                                      const sim::Bounds& bounds);

  std::int32_t number(std::string_view key, sim::Unit unit, const sim::Bounds& bounds) override {
    return checked(key, unit, bounds).value_or(1);
  }
  bool flag(std::string_view key, bool fallback) override { return section_.flag(key, fallback); }
  std::size_t word(std::string_view key, Words words) override;
  unsigned word_set(std::string_view key, Words words) override;
  BulletKindIndex bullet(std::string_view key) override;
  sim::EffectIndex effect(std::string_view key) override;
  bool has(std::string_view key) override { return section_.has(key); }

  sim::Health health(std::string_view key, double least,
                     std::optional<double> fallback = std::nullopt);
  /// Not bound by the length of a bullet's life.
  std::int32_t long_time(std::string_view key, double least,
                         std::optional<double> fallback = std::nullopt);

 private:
  Section& section_;
  const Declarations& declared_;
};

[[nodiscard]] Fixed to_fixed(double units);

}  // namespace volley::content
