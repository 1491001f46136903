// What `volley-server simulate` prints.
#pragma once

#include "server/offline/simulation.hpp"

namespace volley::offline {

[[nodiscard]] std::string as_text(const content::Game& game, const SimulationOptions& options,
                                  const Simulation& simulation);
/// One object, on one line.
[[nodiscard]] std::string as_json(const content::Game& game, const SimulationOptions& options,
                                  const Simulation& simulation);
/// For a run that its script's failure has cut short.
[[nodiscard]] std::string describe_failure(const content::Game& game,
                                           const SimulationOptions& options, const Run& run);

}  // namespace volley::offline
