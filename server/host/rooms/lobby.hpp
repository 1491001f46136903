// A worker's rooms: makes them, decides who gets in, and ends the empty ones.
#pragma once

#include <map>

#include "server/host/rooms/refusal.hpp"
#include "server/host/rooms/room.hpp"
#include "server/host/rooms/shared_limits.hpp"

namespace volley::host {

struct LobbyConfig {
  std::size_t max_rooms = 1024;
  std::size_t max_sessions = 4096;
  std::uint64_t seed = 0;
  /// Shared by the workers of one server. Without it, the lobby has its own, with the limits above.
  std::shared_ptr<SharedLimits> shared_limits;
  replay::Storage storage;
};

/// A room that a backend asks for.
struct RoomRequest {
  std::string name;
  std::shared_ptr<const content::Game> game;
  std::optional<std::uint64_t> seed;
  std::string settings;
  std::optional<int> max_players;
  /// How long it waits for its first player.
  link::Duration join_timeout{};
};

class Lobby {
 public:
  /// The most rooms that exist only because a token was asked for.
  static constexpr std::size_t max_tentative_rooms = 32;

  Lobby(std::shared_ptr<const content::Game> game, const LobbyConfig& config);

  /// Puts the game in the place of the one from the same files: for new rooms, and if asked for
  /// those that are running.
  void reload(const std::shared_ptr<const content::Game>& game, bool restarts_rooms);
  /// While it is, no new player or room is taken.
  void set_overloaded(bool is_overloaded) { is_overloaded_ = is_overloaded; }
  [[nodiscard]] bool is_overloaded() const { return is_overloaded_; }

  [[nodiscard]] std::optional<JoinRefusal> open(const RoomRequest& request, link::Time now);

  /// For a player who is being given a token: makes their room, and chooses one if the ticket names
  /// none. It reserves no seat, so that unused tokens shut nobody out.
  [[nodiscard]] std::optional<JoinRefusal> expect(link::Ticket& ticket, link::Time now);

  /// The room where the ticket's player has a seat, or null.
  [[nodiscard]] Room* room_holding(const link::Ticket& ticket);
  /// The public room where the player has a seat or is expected.
  [[nodiscard]] std::optional<std::string> public_room_of(const std::string& player) const;
  /// Starts a session for a peer whose player has no seat.
  [[nodiscard]] std::optional<JoinRefusal> seat(Peer& peer, const link::Ticket& ticket);

  /// A backend's room does not run until its first player comes.
  template <class Visit>
  void for_each_running_room(Visit visit) {
    for (auto& [name, entry] : rooms_) {
      if (!entry.reserved_until) visit(*entry.room);
    }
  }

  /// Follows the drain, and ends the rooms that have nobody in them and nobody on the way.
  void tidy(link::Time now);

  /// Fills in the rooms, the sessions and their totals.
  void add_to(Report& report) const;

  /// Null if there is none.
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
    bool is_public = false;    // Those who name no room are sent only to these.
    bool is_tentative = true;  // Only a token has asked for it, so the census does not count it.
    std::optional<link::Time> reserved_until;  // A backend's, until its first player comes.
    std::vector<ExpectedPlayer> expected;

    [[nodiscard]] std::size_t promised_seats() const;
    [[nodiscard]] std::size_t public_seats() const;
    void forget(const std::string& player);
  };

  using Rooms = std::map<std::string, Entry>;

  [[nodiscard]] std::optional<JoinRefusal> refusal_of_newcomers() const;
  [[nodiscard]] std::variant<Entry*, JoinRefusal> find_place(const link::Ticket& ticket);
  [[nodiscard]] std::string choose_room(const std::string& player);
  [[nodiscard]] bool make_way_for_tentative_room();
  Entry& make_room(const RoomRequest& request);
  void confirm(Entry& entry);
  void follow_drain(link::Time deadline, link::Time now);
  void recount_sessions();
  Rooms::iterator end_room(Rooms::iterator room);

  std::shared_ptr<const content::Game> game_;
  std::shared_ptr<SharedLimits> shared_limits_;
  replay::Storage storage_;
  sim::Random seeds_;
  Rooms rooms_;
  std::uint64_t last_serial_ = 0;
  std::size_t counted_sessions_ = 0;  // This lobby's share of the census.
  bool is_overloaded_ = false;
  std::optional<link::Time> announced_deadline_;
  std::uint64_t script_failures_ = 0;
  pool::Stats ended_bullets_;
  std::vector<PoolReport> ended_pools_;
};

}  // namespace volley::host
