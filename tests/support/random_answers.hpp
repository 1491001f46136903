// Answers a behaviour's questions at random, and writes the answers down as TOML.
#pragma once

#include "server/sim/definitions/parameters.hpp"
#include "server/sim/world.hpp"

namespace volley::test {

class RandomAnswers : public sim::Parameters {
 public:
  /// Without `has_all_keys`, it leaves out those that the first release lacked.
  RandomAnswers(sim::Random& random, const std::vector<std::string>& bullets,
                bool has_all_keys = true)
      : random_(random), bullets_(bullets), has_all_keys_(has_all_keys) {}

  std::int32_t number(std::string_view key, sim::Unit unit, const sim::Bounds& bounds) override {
    if (is_left_out(key)) return 0;
    // In hundredths, in the order of `Unit`.
    constexpr auto usual = std::to_array<std::pair<int, int>>(
        {{100, 500}, {4000, 25000}, {5000, 50000}, {5, 40}, {0, 20000}, {-70000, 70000}, {0, 50}});
    const auto [least, most] = usual.at(static_cast<std::size_t>(unit));
    int hundredths = random_.between(least, most);
    if (unit == sim::Unit::count) hundredths = hundredths / 100 * 100;
    if (bounds.least == 0.0) hundredths = std::abs(hundredths);
    if (key.starts_with("speed_per")) hundredths = hundredths / 10 - 2000;
    write(key, std::to_string(std::clamp(hundredths / 100.0, bounds.least.value_or(-1e9),
                                         bounds.most.value_or(1e9))));
    return 1;
  }
  bool flag(std::string_view key, bool fallback) override {
    if (is_left_out(key)) return fallback;
    write(key, random_.between(0, 1) == 0 ? "true" : "false");
    return fallback;
  }
  std::size_t word(std::string_view key, Words words) override {
    write(key, '"' + std::string(words[pick(words.size())]) + '"');
    return 0;
  }
  unsigned word_set(std::string_view key, Words /*words*/) override {
    keys.emplace_back(key);
    return 0;
  }
  BulletKindIndex bullet(std::string_view key) override {
    write(key, '"' + bullets_[pick(bullets_.size())] + '"');
    return 0;
  }
  sim::EffectIndex effect(std::string_view key) override {
    write(key, R"("daze")");
    return 0;
  }
  bool has(std::string_view key) override {
    if (is_left_out(key)) return false;
    keys.emplace_back(key);
    return random_.between(0, 1) == 0;
  }

  std::string text;  // One line for each answer.
  std::vector<std::string> keys;

 private:
  // Of the first release's behaviours, only `pull` has a speed, and it asks for no bullet first.
  [[nodiscard]] bool is_left_out(std::string_view key) const {
    const bool is_of_pattern = std::ranges::count(keys, "bullet") > 0;
    return !has_all_keys_ && is_of_pattern &&
           (key == "angle" || key == "absolute" || key.starts_with("speed"));
  }
  std::size_t pick(std::size_t count) { return random_.between(0, static_cast<int>(count) - 1); }
  void write(std::string_view key, const std::string& value) {
    keys.emplace_back(key);
    text.append(key).append(" = ").append(value).append("\n");
  }

  sim::Random& random_;
  const std::vector<std::string>& bullets_;
  bool has_all_keys_;
};

}  // namespace volley::test
