// What a game's rules have to say to the clients, the backend, the room and the log.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/sim/tick_input.hpp"

namespace volley::script {

/// One of the tests in a game's tests/ folder.
struct TestCase {
  std::string name;
  std::string place;     // File and line.
  std::string settings;  // JSON, or empty.
  std::uint64_t seed = 0;
};

/// What scripts ask of the room's seats. The room makes it the next step's input.
struct SeatRequests {
  std::map<Seat, std::string> kicks;  // With the reasons.
  // The rest are for players that have no connection.
  std::vector<sim::Join> joins;  // With no seats yet.
  sim::SeatSet leaves;
  // Only a test asks for these.
  std::vector<sim::SeatMessage> messages;
  sim::SeatSet reconnections;
  bool closes = false;
};

struct RulesOutput {
  struct Message {
    bool is_value = false;   // From `game.publish`, rather than a `send`.
    std::optional<Seat> to;  // Nullopt for everyone.
    std::string name;
    std::string value;

    /// About what it takes in a client's queue.
    [[nodiscard]] std::size_t bytes() const { return name.size() + value.size() + 48; }
  };

  // These five are of the last step only.
  std::vector<Message> messages;
  std::vector<std::string> reports;  // For the backend alone, as JSON.
  std::vector<std::string> printed;
  SeatRequests requests;
  std::chrono::nanoseconds script_time{};

  // The rest stays from step to step. Values and the result are JSON.
  std::map<std::string, std::string> values;
  std::optional<std::string> result;
  std::optional<std::string> failure;  // With file, line and traceback. A result still stands.
  std::vector<std::string> warnings;   // Each with its file and line.
  std::int32_t seats_to_fill = 0;      // Bots are to make up this many players.
  sim::SeatSet steered;                // The players whose input scripts have set.
  std::vector<TestCase> tests;         // Those of the harness's file.
  bool has_passed_test = false;
  bool is_closed = false;  // The rules have been told that the room is closing.
};

}  // namespace volley::script
