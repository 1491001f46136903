// A room's seats: which session has each, and which connection each session has.
//
// Spectators' seats are numbered after all of the game's, so the world knows nothing of them.
#pragma once

#include "server/host/reports/report.hpp"
#include "server/host/rooms/seat_layout.hpp"
#include "server/host/transport/peer.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::host {

/// One player's or spectator's time in a room, which may span several connections.
struct Session {
  /// Reliable messages that wait while the client is loading or reconnecting.
  struct Outbox {
    std::vector<std::vector<std::uint8_t>> messages;
    std::size_t bytes = 0;
  };

  /// Whether the client has loaded the game, and so gets snapshots.
  [[nodiscard]] bool is_playing() const { return peer != nullptr && peer->play; }
  /// Whether that Hello is an automatic retry that must not get the seat: a later attempt or
  /// another client has taken it, or the session that the client had is gone.
  [[nodiscard]] bool is_stale(Peer::Caller hello) const;
  [[nodiscard]] sim::Join join_at(Seat seat) const {
    return {seat, id, true, is_bot, name, profile};
  }

  sim::SessionId id = 0;  // 0 if the seat is free.
  bool is_local = false;  // Its input comes from `Bots`, and it needs no connection.
  bool is_bot = false;
  bool is_spectator = false;
  std::string name;
  std::string profile;                 // See `sim::Join`.
  std::string player;                  // The private id from the player's token.
  Peer* peer = nullptr;                // Null while the session has no connection.
  std::optional<Peer::Caller> caller;  // From the last Hello that was accepted.
  std::optional<Tick> joined;          // When the player entered the world.
  std::int64_t kept_until = 0;         // The room's age at which it ends, if `peer` is still null.
  LinkReport link;
  pool::Stats earlier_bullets;  // Its pool's counts in the room's earlier worlds.
  Outbox outbox;
};

/// A peer that loses its seat here has its `room` set to null. The `why` arguments are for the log.
class Seats {
 public:
  Seats(std::string room_name, SeatLayout layout)
      : room_name_(std::move(room_name)), layout_(layout), sessions_(layout.players) {}

  // These four are of the players' seats.
  [[nodiscard]] std::size_t size() const { return sessions_.size(); }
  /// By anyone but a bot.
  [[nodiscard]] std::size_t taken() const { return taken_; }
  [[nodiscard]] std::size_t occupied() const { return taken_ + bots_; }
  [[nodiscard]] bool is_full() const { return occupied() == size(); }
  [[nodiscard]] Session& operator[](std::size_t seat) {
    return seat < layout_.first_spectator ? sessions_[seat]
                                          : spectators_[seat - layout_.first_spectator];
  }
  /// Only for a player's seat.
  [[nodiscard]] const Session& operator[](std::size_t seat) const { return sessions_[seat]; }

  [[nodiscard]] std::size_t spectator_count() const { return spectator_count_; }
  [[nodiscard]] bool is_full_of_spectators() const {
    return spectator_count_ >= layout_.spectators;
  }
  /// Free seats included.
  [[nodiscard]] std::span<const Session> spectators() const { return spectators_; }

  /// A player and a spectator with one id have a seat each.
  [[nodiscard]] std::optional<Seat> of_ticket(const link::Ticket& ticket) const;
  [[nodiscard]] std::optional<Seat> of_session(sim::SessionId id) const;

  /// Whether every taken seat is in that layout. `resize` also requires it of the bots'.
  [[nodiscard]] bool can_resize(SeatLayout layout) const;
  void resize(SeatLayout layout);

  /// Starts a session for the peer on the first free seat of its sort, which there must be.
  void start_session(Peer& peer, const link::Ticket& ticket, sim::SessionId id,
                     std::string profile);
  /// The same for a player with no connection. An empty name gets a default.
  Seat start_local_session(std::string name, sim::SessionId id, bool is_bot);
  /// Gives the seat's session a new connection, and closes its old one, if any.
  void reconnect(Seat seat, Peer& peer);
  /// Takes away the session's connection, and keeps its seat until the room is that many ticks old.
  void disconnect(Seat seat, std::int64_t kept_until, std::string_view why);
  void end_session(Seat seat, std::string_view why);

  /// Calls `visit(seat, session)` for every seat, free ones included. It may end that session.
  template <class Visit>
  void for_each(Visit visit) {
    for (std::size_t at = 0; at < sessions_.size(); ++at)
      visit(static_cast<Seat>(at), sessions_[at]);
    for (std::size_t at = 0; at < spectators_.size(); ++at)
      visit(static_cast<Seat>(layout_.first_spectator + at), spectators_[at]);
  }

  /// Calls `visit(session, peer, play)` for each session whose client gets snapshots.
  template <class Visit>
  void for_each_playing(Visit visit) {
    for_each([&](Seat /*seat*/, Session& session) {
      if (session.peer == nullptr) return;
      if (std::optional<Peer::Play>& play = session.peer->play)
        visit(session, *session.peer, *play);
    });
  }

  void prefetch_sessions() const {
    pool::prefetch(sessions_.data(), std::span(sessions_).size_bytes());
  }
  void prefetch_peers() const {
    for (const Session& session : sessions_) {
      if (session.peer != nullptr) session.peer->prefetch();
    }
  }

 private:
  template <class Predicate>
  [[nodiscard]] std::optional<Seat> find(Predicate matches) const;

  std::string room_name_;
  SeatLayout layout_;
  std::vector<Session> sessions_;    // By seat.
  std::vector<Session> spectators_;  // It grows as they come.
  std::size_t spectator_count_ = 0;
  std::size_t taken_ = 0;
  std::size_t bots_ = 0;
};

}  // namespace volley::host
