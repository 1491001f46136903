// A worker's rooms: makes them on the first join, chooses among them, and ends the empty ones.
#pragma once

#include <map>

#include "server/host/room.hpp"

namespace volley::host {

struct LobbyConfig {
  std::size_t max_rooms = 1024;
  std::size_t max_sessions = 4096;
  std::uint64_t seed = 0;
};

enum class JoinRefusal : std::uint8_t { room_full, server_full };

class Lobby {
 public:
  Lobby(const sim::Game& game, const LobbyConfig& config);

  /// For a player who is being given a token: makes their room, and chooses one if the ticket names
  /// none. It reserves no seat, so that unused tokens shut nobody out.
  [[nodiscard]] std::optional<JoinRefusal> expect(link::Ticket& ticket, link::Time now);

  /// The room where the ticket's player has a seat, or null.
  [[nodiscard]] Room* room_holding(const link::Ticket& ticket);
  /// Starts a session for a peer whose player has no seat.
  [[nodiscard]] std::optional<JoinRefusal> seat(Peer& peer, const link::Ticket& ticket);

  template <class Visit>
  void for_each_room(Visit visit) {
    for (auto& [name, entry] : rooms_) visit(*entry.room);
  }

  /// Ends the rooms that have nobody in them and nobody on the way.
  void end_empty_rooms(link::Time now);

  /// Fills in the rooms, the sessions and their totals.
  void add_to(Report& report) const;

  /// Null if there is none.
  [[nodiscard]] Room* find(const std::string& name);

 private:
  struct Guest {
    std::string player;
    link::Time until;
  };

  struct Entry {
    std::unique_ptr<Room> room;
    bool is_public = false;  // Those who name no room are sent only to these.
    std::vector<Guest> expected;
  };

  using Rooms = std::map<std::string, Entry>;

  [[nodiscard]] std::variant<Entry*, JoinRefusal> find_place(const link::Ticket& ticket);
  [[nodiscard]] std::string choose_room(const std::string& player);
  [[nodiscard]] bool make_way_for_room();
  [[nodiscard]] std::size_t session_count() const;
  Rooms::iterator end_room(Rooms::iterator room);

  const sim::Game& game_;
  LobbyConfig config_;
  sim::Random seeds_;
  Rooms rooms_;
  sim::SessionId last_session_ = 0;
  std::uint64_t last_public_room_ = 0;
  pool::Stats ended_bullets_;
  std::vector<PoolReport> ended_pools_;
};

}  // namespace volley::host
