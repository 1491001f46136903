// What a game's rules have to say to the clients and the log.
#pragma once

#include <chrono>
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

    /// About what it takes in a client's queue.
    [[nodiscard]] std::size_t bytes() const { return name.size() + value.size() + 48; }
  };

  // These three are of the last step only.
  std::vector<Message> messages;
  std::vector<std::string> printed;
  std::chrono::nanoseconds script_time{};

  // The rest stays from step to step. Values and the result are JSON.
  std::map<std::string, std::string> values;
  std::optional<std::string> result;
  std::optional<std::string> failure;  // With file, line and traceback. A result still stands.
  bool is_closed = false;              // The rules have been told that the room is closing.
};

}  // namespace volley::script
