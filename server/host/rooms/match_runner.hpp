// Runs a room's match: collects the input for its next step, steps it, records it, and logs what
// its scripts print and how it ends. It knows nothing of connections.
#pragma once

#include <functional>
#include <list>

#include "protocol/link/ticket.hpp"
#include "server/host/rooms/seat_layout.hpp"
#include "server/replay/recorder.hpp"

namespace volley::host {

struct RoomSetup {
  std::shared_ptr<const content::Game> game;
  std::uint64_t seed = 0;
  std::string settings;               // For the game's rules: a JSON object, or empty.
  std::optional<int> max_players;     // To seat fewer than the game can.
  std::optional<int> max_spectators;  // In place of the game's.
  replay::Storage storage;
  std::function<sim::SessionId()> new_session_id;  // For the players that have no connection.
  /// Gets the room and the player of each kick. May be null.
  std::function<void(const link::Ticket&)> on_kick;
  /// Whether a script's failure pauses the match until a restart, rather than ending the room.
  bool pauses_on_failure = false;
  // These two are for `test` and `simulate`.
  script::Harness harness;
  std::function<void(const script::Match&)> after_step;
};

class MatchRunner {
 public:
  MatchRunner(std::string room_name, RoomSetup setup);

  /// The game as it was loaded, which is its first level.
  [[nodiscard]] const content::Game& game() const { return *setup_.game; }
  [[nodiscard]] script::Match& match() const { return *match_; }
  [[nodiscard]] std::uint64_t seed() const { return setup_.seed; }
  [[nodiscard]] sim::SessionId new_session_id() const { return setup_.new_session_id(); }
  [[nodiscard]] bool pauses_on_failure() const { return setup_.pauses_on_failure; }
  void note_kick(const std::string& player) const {
    if (setup_.on_kick) setup_.on_kick({.room = room_name_, .player = player});
  }
  /// Empty unless a replay is kept.
  [[nodiscard]] std::filesystem::path replay_file() const {
    return recorder_ ? recorder_->replay_file() : std::filesystem::path();
  }
  /// The seats that the room has when it plays that game.
  [[nodiscard]] SeatLayout seat_layout(const content::Game& game) const;

  // See `Room::is_tentative`.
  [[nodiscard]] bool is_tentative() const { return is_tentative_; }
  void confirm() { is_tentative_ = false; }

  /// Replaces the match with a new one of that game, with no players and no queued input.
  void restart(std::shared_ptr<const content::Game> game);

  // These queue input for the next `step`.

  /// Returns the tick in which the player enters the world.
  [[nodiscard]] Tick add_join(sim::Join join);
  /// Also takes back all else that is queued for the seat. Returns the tick in which it is left.
  [[nodiscard]] Tick add_leave(Seat seat);
  void add_reconnection(Seat seat);
  void add_message(sim::SeatMessage message) { input_.messages.push_back(std::move(message)); }
  void add_intent(Seat seat, const Intent& intent) { input_.intents.push_back({seat, intent}); }
  /// Unlike the rest of the input, these apply to every step until they are replaced.
  [[nodiscard]] std::vector<sim::Deferral>& deferrals() { return input_.deferrals; }

  void step();
  /// See `Match::step_without_rules`.
  void step_without_rules();
  /// Runs the match's last step, in which its rules hear why the room is closing.
  void close(std::string_view reason);
  /// Stores the last step's reports, and logs and stores the result, if that has not been done.
  /// Each step calls it.
  void keep_output();
  /// Makes the next level's world. Call it when the match `is_changing_level`.
  void change_level();

 private:
  void start_match();
  void keep_reports();
  void log_output();

  std::string room_name_;
  RoomSetup setup_;
  std::unique_ptr<script::Match> match_;
  std::unique_ptr<replay::Recorder> recorder_;  // Null if neither replays nor results are kept.
  sim::TickInput input_;
  std::size_t reports_taken_ = 0;  // Of the last step.
  std::list<std::string> unstored_reports_;
  bool is_tentative_ = true;
  bool has_warned_of_reports_ = false;
  bool has_kept_result_ = false;
  std::size_t warnings_logged_ = 0;
};

}  // namespace volley::host
