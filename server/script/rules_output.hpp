// What a game's rules have to say to the clients and the log.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/limits.hpp"

namespace volley::script {

struct RulesOutput {
  struct Message {
    bool is_value = false;   // From `game.publish`, rather than a `send`.
    std::optional<Seat> to;  // Nullopt for everyone.
    std::string name;
    std::string value;
  };

  // These two are of the last step only.
  std::vector<Message> messages;
  std::vector<std::string> printed;

  // These three stay from step to step. All but the failure are JSON.
  std::map<std::string, std::string> values;
  std::optional<std::string> result;
  std::optional<std::string> failure;  // With file, line and traceback.
};

}  // namespace volley::script
