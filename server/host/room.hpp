// One match: a world, the sessions that have its seats, and what they have been told.
#pragma once

#include "protocol/link/ticket.hpp"
#include "server/host/peer.hpp"
#include "server/host/report.hpp"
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
  [[nodiscard]] bool has_seated(const std::string& player) const;

  /// Gives the peer the seat that its player has already, or else a free one, which there must be.
  void seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id);
  void welcome(Peer& peer);
  /// From the next tick on, the peer plays and gets snapshots.
  void start(Peer& peer);
  /// Ends the peer's session.
  void unseat(Peer& peer, std::string_view why);

  void tick();
  void send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now);

  /// Appends this room, its pools and its sessions, and adds them to the totals.
  void add_to(Report& report) const;

  [[nodiscard]] sim::World& world() { return world_; }

 private:
  /// One player's stay, which may span several connections.
  struct Session {
    sim::SessionId id = 0;
    std::string name;
    std::string player;
    Peer* peer = nullptr;        // Null if the seat is free.
    std::optional<Tick> joined;  // When it entered the world.
  };

  template <class Visit>
  void for_each_playing(Visit visit) {
    for (const Session& session : sessions_) {
      if (session.peer != nullptr && session.peer->play) visit(*session.peer, *session.peer->play);
    }
  }

  void broadcast(link::Bytes message);
  void compact_journal();
  [[nodiscard]] SessionReport report_on(const sim::OwnerPool& pool) const;

  std::string name_;
  sim::World world_;
  sim::TickInput input_;
  replication::Journal journal_;
  replication::MessageWriter messages_;
  std::vector<Session> sessions_;  // By seat.
  std::size_t session_count_ = 0;
};

}  // namespace volley::host
