// Follows the pools of one world after another, and keeps the worst that each has been.
#pragma once

#include "server/advice/remedies.hpp"
#include "server/sim/world.hpp"

namespace volley::offline {

/// The sessions' pools count as one, with the highest of their peaks.
struct PoolFinding {
  std::string name;
  std::uint32_t peak = 0;
  std::uint64_t refused = 0;
  advice::Diagnosis worst;
  advice::Remedy remedy;
};

class PoolSurvey {
 public:
  /// The game must outlive it.
  explicit PoolSurvey(const content::Game& game) : game_(game) {}

  /// Call once for each second of a world.
  void sample(const sim::World& world);
  /// Call as a world ends.
  void close(const sim::World& world);

  std::vector<PoolFinding> pools{{.name = std::string(advice::player_bullets)}};
  content::Settings changes;

 private:
  struct Followed {
    advice::PoolHistory history;
    advice::Diagnosis worst;
    pool::Reading last;
    /// Kept apart, since a count that levels off by itself before the end is no leak.
    std::optional<advice::Diagnosis> leak;
  };

  const content::Game& game_;
  /// The present world's, by name and session.
  std::map<std::pair<std::string, sim::SessionId>, Followed> followed_;
};

}  // namespace volley::offline
