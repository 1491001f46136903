// A worker's rooms: makes them, decides who gets in, and ends the empty ones.
#pragma once

#include <map>

#include "server/host/rooms/profiles.hpp"
#include "server/host/rooms/refusal.hpp"
#include "server/host/rooms/room.hpp"
#include "server/host/rooms/shared_limits.hpp"

namespace volley::host {

struct LobbyConfig {
  std::size_t max_rooms = 1024;
  std::size_t max_sessions = 4096;
  std::uint64_t seed = 0;
  /// Shared by the workers of one server. If null, the lobby makes its own from the limits above.
  std::shared_ptr<SharedLimits> shared_limits;
  replay::Storage storage;
  // See `RoomSetup` for these two.
  bool pauses_on_failure = false;
  std::function<void(const link::Ticket&)> on_kick;
};

/// A room that a backend asks for.
struct RoomRequest {
  std::string name;
  std::shared_ptr<const content::Game> game;
  std::optional<std::uint64_t> seed;
  std::string settings;
  std::optional<int> max_players;
  std::optional<int> max_spectators;
  /// How long the room waits for its first player.
  link::Duration join_timeout{};
};

class Lobby {
 public:
  /// See `Room::is_tentative`.
  static constexpr std::size_t max_tentative_rooms = 32;

  Lobby(std::shared_ptr<const content::Game> game, const LobbyConfig& config);

  /// Replaces the game that was loaded from the same files. New and empty rooms get the new game,
  /// and with `restarts_rooms` so do rooms that have players.
  void reload(const std::shared_ptr<const content::Game>& game, bool restarts_rooms);
  /// While the lobby is overloaded, it refuses new players and rooms.
  void set_overloaded(bool is_overloaded) { is_overloaded_ = is_overloaded; }
  [[nodiscard]] bool is_overloaded() const { return is_overloaded_; }

  // Each function that returns an optional `JoinRefusal` returns nullopt on success.

  /// Makes a room for a backend.
  [[nodiscard]] std::optional<JoinRefusal> open(const RoomRequest& request, link::Time now);

  /// For a player who is being given a token: makes their room, and chooses one if the ticket names
  /// none. It reserves no seat, so that unused tokens shut nobody out.
  [[nodiscard]] std::optional<JoinRefusal> expect_player(link::Ticket& ticket, link::Time now);
  /// The same for a spectator, whose room must exist. A backend vouches for one who is invited.
  [[nodiscard]] std::optional<JoinRefusal> expect_spectator(const link::Ticket& ticket,
                                                            bool is_invited);
  [[nodiscard]] Profiles& profiles() { return profiles_; }

  /// Returns the ticket's room if its player has a seat there, or else null.
  [[nodiscard]] Room* room_holding(const link::Ticket& ticket);
  /// Returns the name of the public room where the player has a seat or is expected, or nullopt.
  [[nodiscard]] std::optional<std::string> public_room_of(const std::string& player) const;
  /// Returns the ended match that the ticket's player is to be told of, or null. A client that is
  /// not retrying is told only of a result, and only if no new match has the room's name.
  [[nodiscard]] const EndedMatch* missed_ending(const link::Ticket& ticket, bool is_retry);
  /// For a player who has hung up, and so is not coming back to hear how their match ended.
  void note_hung_up(const link::Ticket& ticket) { ended_matches_.forget(ticket); }
  /// Starts a session for a peer whose player has no seat.
  [[nodiscard]] std::optional<JoinRefusal> seat(Peer& peer, const link::Ticket& ticket);

  /// Runs `work`, which may change the room. If the system refuses it memory, that ends the room
  /// and the result is false.
  template <class Work>
  bool guard(Room& room, Work work) {
    try {
      work();
      return true;
    } catch (const std::bad_alloc&) {
      abandon(room);
      return false;
    }
  }
  /// Ends a room for which memory has run out.
  void abandon(Room& room) noexcept;
  /// Logs and counts that a player or a request has been turned away for lack of memory.
  void note_memory_refusal() noexcept;

  /// Guards each visit. Skips a backend's room until its first player comes.
  template <class Visit>
  void for_each_running_room(Visit visit) {
    for_each_entry([&](Entry& entry) {
      if (!entry.reserved_until) visit(*entry.room);
    });
  }
  /// Closes every room, and calls `after_each` between them.
  void close_all(const std::function<void()>& after_each);

  /// Call once a tick. Warns or closes rooms during a drain, and ends those that have no player and
  /// expect none.
  void maintain(link::Time now);

  /// Fills in the rooms, the sessions and their totals.
  void add_to(Report& report) const;

  /// Returns the room of that name, or null.
  [[nodiscard]] Room* find(const std::string& name);

 private:
  struct ExpectedPlayer {
    std::string player;
    link::Time until;
  };

  struct Entry {
    std::unique_ptr<Room> room;
    std::shared_ptr<const content::Game> game;
    std::uint64_t serial = 0;
    bool is_public = false;  // Players who name no room are sent only to public rooms.
    std::optional<link::Time> reserved_until;  // Set while a backend's room awaits a player.
    link::Time join_deadline;                  // What that is set to.
    std::vector<ExpectedPlayer> expected;      // Players who were given a token and have not come.

    /// Seats that are taken, reserved or expected to be taken.
    [[nodiscard]] std::size_t promised_seats() const;
    /// Seats that are left for players who name no room.
    [[nodiscard]] std::size_t public_seats() const;
    void stop_expecting(const std::string& player);
  };

  using Rooms = std::map<std::string, Entry>;

  /// Guards each visit, which may end that room.
  template <class Visit>
  void for_each_entry(Visit visit) {
    for (auto next = rooms_.begin(); next != rooms_.end();) {
      Entry& entry = next++->second;
      guard(*entry.room, [&] { visit(entry); });
    }
  }

  /// Returns what `admit` does, or a refusal if the system refuses it memory.
  template <class Admit>
  [[nodiscard]] std::optional<JoinRefusal> unless_out_of_memory(Admit admit);
  [[nodiscard]] std::optional<JoinRefusal> refusal_of(Newcomer newcomer);
  [[nodiscard]] std::variant<Entry*, JoinRefusal> find_or_make_room(const link::Ticket& ticket);
  [[nodiscard]] std::string choose_room(const std::string& player);
  [[nodiscard]] bool evict_tentative_rooms();
  Entry& make_room(const RoomRequest& request);
  void confirm(Entry& entry);
  void maintain(Entry& entry, link::Time now, bool is_draining);
  void follow_drain(link::Time deadline, link::Time now);
  void recount_sessions();
  void note_failure(Room& room);
  void end_room(Room& room) noexcept;

  std::shared_ptr<const content::Game> game_;
  std::shared_ptr<SharedLimits> shared_limits_;
  replay::Storage storage_;
  bool pauses_on_failure_;
  std::function<void(const link::Ticket&)> on_kick_;
  Profiles profiles_;
  sim::Random seeds_;
  Rooms rooms_;
  std::uint64_t last_serial_ = 0;
  std::size_t counted_sessions_ = 0;  // This lobby's share of `SharedLimits::sessions`.
  bool is_overloaded_ = false;
  std::optional<link::Time> announced_deadline_;
  EndedMatches ended_matches_;
  link::Time now_;
  std::uint64_t script_failures_ = 0;
  std::vector<std::shared_ptr<const ScriptFailure>> recent_failures_;
  std::uint64_t memory_refusals_ = 0;
  std::uint64_t memory_endings_ = 0;
  pool::Stats ended_bullets_;
  std::vector<PoolReport> ended_pools_;
};

}  // namespace volley::host
