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
    bool is_value = false;
    std::optional<Seat> to;  // Nothing for everyone.
    std::string name;
    std::string value;
  };

  // Of the last step.
  std::vector<Message> messages;
  std::vector<std::string> printed;

  // These last. All but the failure are JSON.
  std::map<std::string, std::string> values;
  std::optional<std::string> result;
  std::optional<std::string> failure;  // With file, line and traceback.
};

}  // namespace volley::script
