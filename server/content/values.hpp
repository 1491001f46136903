// Reads a section's values in the game file's units, and converts them to the simulation's.
#pragma once

#include "server/content/section.hpp"
#include "server/sim/definitions/parameters.hpp"

namespace volley::content {

/// The tick rate and the names of all kinds, which are read first because the rest refers to them.
struct Declarations {
  std::optional<int> tick_rate;  // Nullopt if it had a mistake.
  Names bullets;
  Names weapons;
  Names effects;
  Names enemies;
  Names pickups;
  Names entities;
  Names buttons;
  std::vector<std::string> teams;

  /// Returns the kind that has this index in `pickups`, followed by `entities`.
  [[nodiscard]] sim::KindIndex pickup_kind(std::size_t index) const {
    return static_cast<sim::KindIndex>(enemies.all.size() + index);
  }
};

/// A value that had a mistake becomes 1. Such a game is never played.
class Values : public sim::PartParameters {
 public:
  /// A number for a key that would otherwise be required.
  struct Default {
    std::string_view key;
    double value = 0;
  };

  Values(Section& section, const Declarations& declared, sim::Preset preset = sim::Preset::enemy,
         std::span<const Default> defaults = {})
      : section_(section), declared_(declared), preset_(preset), defaults_(defaults) {}

  /// Returns nullopt if the value had a mistake.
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

  WeaponIndex weapon(std::string_view key) override;
  std::vector<WeaponIndex> weapons(std::string_view one, std::string_view many) override;
  std::vector<std::pair<sim::KindIndex, Ratio>> pickup_chances(std::string_view key) override;
  std::optional<Allegiance> team(std::string_view key) override;
  Drag drag(std::string_view key, double fallback) override;
  [[nodiscard]] sim::Preset preset() const override { return preset_; }
  void table(std::string_view key, const std::function<void(Parameters&)>& read) override;

  /// Returns the bit of the button that the key names, or 0 for "none".
  Buttons button(std::string_view key, Buttons fallback);

 private:
  Section& section_;
  const Declarations& declared_;
  sim::Preset preset_;
  std::span<const Default> defaults_;
};

[[nodiscard]] Fixed to_fixed(double units);

}  // namespace volley::content
