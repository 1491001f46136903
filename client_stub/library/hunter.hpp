// A bot that plays from its screen: it aims, dodges, collects, goes to fallen teammates, and finds
// its way round walls.
#pragma once

#include <random>

#include "client_stub/library/session.hpp"

namespace volley::client {

class Hunter {
 public:
  explicit Hunter(std::uint32_t seed) : random_(seed) {}

  /// Sets the session's intent, and answers any `choose` message with a random option. Call before
  /// each `poll`.
  void play(Session& session);

 private:
  struct Threat {
    Vec position;
    Vec velocity;
    Fixed reach;
  };

  void answer(Session& session);
  void look_around(const Replica& replica, const Screen& screen);
  void note_foe(const Obstacles& obstacles, Side side, Vec position);
  void note_objective(const Obstacles& obstacles, Vec position);
  [[nodiscard]] Vec choose_goal(const Definitions& game, Tick now);
  /// Returns the goal itself, or the next corner of a path to it.
  [[nodiscard]] Vec next_corner(const Obstacles& obstacles, Vec goal, Tick now, int tick_rate);
  [[nodiscard]] Buttons triggers(const Definitions& game, const Arms& arms) const;
  [[nodiscard]] double danger_of(Vec stride, std::int32_t ticks) const;
  void decide(const Client& client);

  std::mt19937 random_;
  Intent intent_;
  std::optional<Tick> last_decision_;
  Vec own_;
  Fixed radius_;
  std::vector<Threat> threats_;
  std::optional<Vec> foe_;  // The nearest foe in sight.
  /// The nearest pickup or fallen teammate in sight.
  std::optional<Vec> objective_;
  /// The nearest foe or objective that is out of sight.
  std::optional<Vec> hidden_;
  std::vector<Vec> path_;  // Its corners, the next one last.
  std::optional<Tick> planned_at_;
  bool is_collecting_ = true;
  Vec wander_to_;
  std::optional<Tick> wandering_since_;
};

}  // namespace volley::client
