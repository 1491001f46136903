// One match: a world, the sessions that have its seats, and what they have been told.
#pragma once

#include "protocol/link/ticket.hpp"
#include "protocol/schema/messages_generated.h"
#include "server/host/reports/report.hpp"
#include "server/host/transport/peer.hpp"
#include "server/replay/recorder.hpp"
#include "server/replication/encoding/messages.hpp"
#include "server/replication/encoding/packet_writer.hpp"
#include "server/replication/replicator.hpp"

namespace volley::host {

/// Gives each of the game's pools that is no session's an entry, so that it has series before any
/// room.
void name_pools(const content::Game& game, std::vector<PoolReport>& totals);

struct RoomSetup {
  std::shared_ptr<const content::Game> game;
  std::uint64_t seed = 0;
  std::string settings;            // For the game's rules: a JSON object, or empty.
  std::optional<int> max_players;  // To seat fewer than the game can.
  replay::Storage storage;
};

class Room {
 public:
  Room(std::string name, RoomSetup setup);

  [[nodiscard]] std::size_t session_count() const { return session_count_; }
  [[nodiscard]] std::size_t max_players() const { return sessions_.size(); }
  [[nodiscard]] bool is_full() const { return session_count_ == sessions_.size(); }
  /// It is closed or its match has ended, and those who are in it are being sent away.
  [[nodiscard]] bool is_over() const { return farewell_ != fb::Farewell::None; }
  [[nodiscard]] bool has_failed() const { return match_->output().failure.has_value(); }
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

  /// For any message but a Hello.
  void hear(Peer& peer, const fb::ClientMessage& message);

  /// False if there is no such session.
  bool kick(sim::SessionId id);
  /// Sends everyone away, and keeps no seat.
  void close(fb::Farewell reason);
  void warn_of_drain(std::uint32_t seconds);
  /// Starts the match afresh with that game and the same players. False, with nothing changed, if
  /// it is over or the game lacks a seat that is taken.
  bool restart(std::shared_ptr<const content::Game> game);

  void tick(link::Time now);
  void send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now);

  /// Appends this room, its pools and its sessions, and adds them to the totals.
  void add_to(Report& report) const;
  /// Adds what the counts of its pools will be once it has ended.
  void add_ended_to(pool::Stats& bullets, std::vector<PoolReport>& pools) const;

  /// As it was loaded, which is its first level.
  [[nodiscard]] const content::Game& game() const { return *setup_.game; }
  /// It is another after a change of level or a restart.
  [[nodiscard]] script::Match& match() const { return *match_; }
  [[nodiscard]] sim::World& world() const { return match_->world(); }

 private:
  /// One player's stay, which may span several connections.
  struct Session {
    sim::SessionId id = 0;  // 0 if the seat is free.
    std::string name;
    std::string player;
    Peer* peer = nullptr;  // Null while it has no connection.
    std::optional<Peer::Caller> caller;
    std::optional<Tick> joined;   // When it entered the world.
    std::int64_t kept_until = 0;  // While it has no connection.
    LinkReport link;
    pool::Stats earlier_bullets;  // In worlds before this one.
    /// Messages for it that came while it was not playing.
    std::vector<std::vector<std::uint8_t>> mail;
    std::size_t mail_bytes = 0;
  };

  /// What is made anew with each world.
  struct Coverage {
    Coverage(const sim::World& world, const content::NetworkSettings& network)
        : replicator(world, network), codec(replication::layout_of(world.game)) {}

    replication::Replicator replicator;
    wire::Codec codec;
  };

  template <class Visit>
  void for_each_playing(Visit visit) {
    for (Session& session : sessions_) {
      if (session.peer != nullptr && session.peer->play)
        visit(session, *session.peer, *session.peer->play);
    }
  }

  void end_session(Seat seat, std::string_view why);
  void send_away(Seat seat, fb::Farewell reason);
  void start_match();

  void welcome_again();
  void prefetch() const;
  void gather_intents();
  void wind_down();

  // In room_news.cpp.
  void broadcast(link::Bytes message);
  static void post(Session& session, link::Bytes message);
  void catch_up(Peer& peer);
  void relay_news(bool was_paused);
  void send_pool_readings();

  // In room_report.cpp.
  void keep_counts_of_world();
  [[nodiscard]] SessionReport report_on(const sim::OwnerPool& pool) const;

  std::string name_;
  RoomSetup setup_;
  std::unique_ptr<script::Match> match_;
  std::unique_ptr<Coverage> coverage_;
  std::unique_ptr<replay::Recorder> recorder_;  // Null if nothing is kept.
  sim::TickInput input_;
  replication::MessageWriter messages_;
  std::vector<Session> sessions_;  // By seat.
  std::size_t session_count_ = 0;
  link::Time now_;
  std::int64_t age_ticks_ = 0;  // It goes on through a pause.
  fb::Farewell farewell_ = fb::Farewell::None;
  std::int64_t closes_at_ = 0;  // By then the last messages are given up on.
  std::optional<std::int64_t> drained_at_;
  pool::Stats earlier_bullets_;  // Of the worlds before this one.
  std::vector<PoolReport> earlier_pools_;
};

}  // namespace volley::host
