// One match from start to result: a world for each level in turn, and the game's rules over them.
#pragma once

#include <functional>
#include <memory>

#include "server/script/notices.hpp"
#include "server/sim/world.hpp"

namespace volley::script {

class Match {
 public:
  using PoolVisitor = std::function<void(std::string_view kind, const pool::Stats& stats,
                                         std::uint32_t peak, const pool::Gate& gate)>;

  /// `settings` is a JSON object, or empty.
  Match(std::shared_ptr<const sim::Game> game, std::uint64_t seed, std::string settings = {});
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// Does nothing once the match has a result or a failure.
  void step(const sim::TickInput& input);
  /// Whether the next step starts with a new world.
  [[nodiscard]] bool is_changing_level() const;
  void change_level();

  [[nodiscard]] sim::World& world() const { return *world_; }
  [[nodiscard]] const std::shared_ptr<const sim::Game>& game() const { return game_; }
  [[nodiscard]] Notices& notices() { return notices_; }
  [[nodiscard]] const Notices& notices() const { return notices_; }
  [[nodiscard]] bool is_over() const { return notices_.result || notices_.failure; }

 private:
  std::shared_ptr<const sim::Game> game_;
  std::unique_ptr<sim::World> world_;
  Notices notices_;
};

}  // namespace volley::script
