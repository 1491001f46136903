// One match: a world, the sessions that have its seats, and what they have been told.
#pragma once

#include "protocol/link/ticket.hpp"
#include "server/host/peer.hpp"
#include "server/host/report.hpp"
#include "server/replication/feed.hpp"
#include "server/replication/messages.hpp"
#include "server/replication/packet_writer.hpp"

namespace volley::host {

/// Appends the world's pools that are no session's, in an order that depends only on the game.
void append_pools(const sim::World& world, std::vector<PoolReport>& reports);

class Room {
 public:
  Room(std::string name, const sim::Game& game, std::uint64_t seed);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t session_count() const { return session_count_; }
  [[nodiscard]] bool is_full() const { return session_count_ == sessions_.size(); }
  [[nodiscard]] std::optional<Seat> seat_of(const std::string& player) const;

  /// Starts a session on a free seat, which there must be.
  void seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id);
  /// Takes the peer's Hello. A peer that has no seat yet gets `seat`, unless it has been overtaken.
  void greet(Peer& peer, Seat seat, Peer::Caller caller);
  /// From the next tick on, the peer plays and gets snapshots.
  void start(Peer& peer);
  /// Ends the peer's session.
  void unseat(Peer& peer, std::string_view why);
  /// For a connection that was lost: keeps the seat for the game's grace period.
  void keep_seat(Peer& peer, std::string_view why);
  void note_received(const Peer& peer, std::size_t bytes) {
    sessions_[peer.seat].link.received_bytes += bytes;
  }

  void tick();
  void send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now);

  /// Appends this room, its pools and its sessions, and adds them to the totals.
  void add_to(Report& report) const;

  [[nodiscard]] sim::World& world() { return world_; }

 private:
  /// One player's stay, which may span several connections.
  struct Session {
    sim::SessionId id = 0;  // 0 if the seat is free.
    std::string name;
    std::string player;
    Peer* peer = nullptr;  // Null while it has no connection.
    std::optional<Peer::Caller> caller;
    std::optional<Tick> joined;  // When it entered the world.
    Tick kept_until;             // While it has no connection.
    LinkReport link;
  };

  template <class Visit>
  void for_each_playing(Visit visit) {
    for (Session& session : sessions_) {
      if (session.peer != nullptr && session.peer->play)
        visit(session, *session.peer, *session.peer->play);
    }
  }

  void broadcast(link::Bytes message);
  void end_session(Seat seat, std::string_view why);
  [[nodiscard]] SessionReport report_on(const sim::OwnerPool& pool) const;

  std::string name_;
  sim::World world_;
  sim::TickInput input_;
  replication::Feed feed_;
  replication::MessageWriter messages_;
  std::vector<Session> sessions_;  // By seat.
  std::size_t session_count_ = 0;
};

}  // namespace volley::host
