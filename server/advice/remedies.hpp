// Turns the diagnoses of one room's pools into values for its game.toml. Every report of a pool's
// health takes its advice from here.
#pragma once

#include "server/advice/verdict.hpp"
#include "server/content/game.hpp"
#include "server/content/setting.hpp"

namespace volley::advice {

/// The name of each session's pool, and of their sum.
constexpr std::string_view player_bullets = "player_bullets";

struct Remedy {
  std::string setting;  // The key that matters most. Empty if no key helps.
  std::string words;
  /// That key, and all that must change with it for the game to load and the pool to be healthy.
  content::Settings changes;
};

/// A pool is named as in the telemetry, such as `enemy:grunt`.
class Remedies {
 public:
  /// Both must outlive it.
  Remedies(const content::Game& game, const sim::Game& level) : game_(game), level_(level) {}

  /// Call it for each of the room's pools first, the healthy ones too.
  void add(std::string_view pool, const Diagnosis& diagnosis);

  /// Pools that share their settings get the same values.
  [[nodiscard]] Remedy for_pool(std::string_view pool, Verdict verdict) const;
  [[nodiscard]] content::Settings for_all() const;

 private:
  /// The pools whose settings are in one table of the game file.
  struct Table {
    content::KeyPath path;
    pool::Limits limits;
    std::uint32_t largest = 0;  // That a cap may be.
    bool has_two_caps = false;
    const sim::EntityKind* kind = nullptr;
    Diagnosis diagnosis;
  };

  [[nodiscard]] Table table_of(std::string_view pool) const;
  [[nodiscard]] pool::Limits limits_for(const Table& table) const;
  [[nodiscard]] content::Settings changes_for(const Table& table) const;

  const content::Game& game_;
  const sim::Game& level_;
  std::map<std::string, Table, std::less<>> tables_;  // By the name of the first pool that has it.
  std::uint64_t bullet_demand_ = 0;
};

}  // namespace volley::advice
