// One match and its players. The room coordinates six parts, each with one job: `Seats`, `Bots`,
// `MatchRunner`, `MessageRelay`, `SnapshotSender` and `RoomFigures`.
//
// After a call has thrown std::bad_alloc, the room must be abandoned.
#pragma once

#include "server/host/rooms/bots.hpp"
#include "server/host/rooms/ended_matches.hpp"
#include "server/host/rooms/match_runner.hpp"
#include "server/host/rooms/message_relay.hpp"
#include "server/host/rooms/room_figures.hpp"
#include "server/host/rooms/seats.hpp"
#include "server/host/rooms/snapshot_sender.hpp"
#include "server/host/rooms/time_share.hpp"

namespace volley::host {

class Room {
 public:
  Room(std::string name, RoomSetup setup);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The game as it was loaded, which is its first level.
  [[nodiscard]] const content::Game& game() const { return runner_.game(); }
  /// A restart replaces the match.
  [[nodiscard]] script::Match& match() const { return runner_.match(); }
  /// A change of level or a restart replaces the world.
  [[nodiscard]] sim::World& world() const { return match().world(); }

  // None of these counts bots, which give way.
  [[nodiscard]] std::size_t player_count() const { return seats_.taken(); }
  [[nodiscard]] std::size_t session_count() const {
    return seats_.taken() + seats_.spectator_count();
  }
  [[nodiscard]] bool is_full_for(const link::Ticket& ticket) const {
    return ticket.is_spectator ? seats_.is_full_of_spectators() : seats_.taken() == seats_.size();
  }
  [[nodiscard]] std::size_t max_players() const { return seats_.size(); }
  /// Whether the room was closed or its match has ended, so that its clients are being dismissed.
  [[nodiscard]] bool is_over() const { return farewell_ != fb::Farewell::None; }
  [[nodiscard]] bool has_failed() const { return match().output().failure.has_value(); }
  /// See `RoomSetup::pauses_on_failure`.
  [[nodiscard]] bool is_paused_by_failure() const { return is_paused_by_failure_; }
  /// Returns true once for each match whose script has failed.
  [[nodiscard]] bool take_failure() {
    return has_failed() && !std::exchange(has_given_failure_, true);
  }
  [[nodiscard]] Bots& bots() { return bots_; }
  [[nodiscard]] std::filesystem::path replay_file() const { return runner_.replay_file(); }
  [[nodiscard]] std::optional<Seat> seat_of(const link::Ticket& ticket) const {
    return seats_.of_ticket(ticket);
  }

  // A peer's way through the room, in order. The `why` arguments are for the log.

  /// Starts a session on a free seat, or a bot's. The room must not be full.
  void seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id, std::string profile = {});
  /// Answers the peer's Hello with the game's definitions. A reconnecting peer takes over `seat`
  /// here, unless its Hello is stale, which closes it.
  void on_hello(Peer& peer, Seat seat, Peer::Caller caller);
  /// For a peer that has the definitions. From the next tick on, it plays and gets snapshots.
  /// A `newer_profile` takes the place of the session's, if it is about to join.
  void start_playing(Peer& peer, std::string_view newer_profile = {});
  /// Whether the peer's player has yet to enter the world.
  [[nodiscard]] bool is_about_to_join(const Peer& peer) const;
  /// For any reliable message but a Hello.
  void on_message(Peer& peer, const fb::ClientMessage& message);
  void note_received(const Peer& peer, std::size_t bytes) {
    seats_[peer.seat].link.received_bytes += bytes;
  }
  /// For a connection that was lost: keeps the seat for the game's grace period.
  void keep_seat(Peer& peer, std::string_view why);
  /// Ends the peer's session.
  void unseat(Peer& peer, std::string_view why) { end_session(peer.seat, why); }

  /// Returns false if there is no such session.
  bool kick(sim::SessionId id);
  /// Lets the rules finish, and ends each session once its client has their last messages. The
  /// clients are told the reason. `Farewell::None` is for a room that nobody is in.
  void close(fb::Farewell reason);
  /// Ends every session without running the rules or allocating. The room may then only be
  /// destroyed, and its counts read.
  void abandon() noexcept;
  /// Returns how the match ended, once, or nullopt until it has.
  [[nodiscard]] std::optional<EndedMatch> take_ending() {
    return std::exchange(ending_, std::nullopt);
  }
  /// A room is tentative from when a token names it until a player enters it. The rules of such a
  /// room are not told that it closes, and its reports are held, or asking for tokens could fill a
  /// disk.
  [[nodiscard]] bool is_tentative() const { return runner_.is_tentative(); }
  void confirm() { runner_.confirm(); }
  /// Whether players have come, and the rules have kicked each as they joined.
  [[nodiscard]] bool has_turned_all_away() const {
    return first_player_ == FirstPlayer::turned_away;
  }
  void warn_of_drain(std::uint32_t seconds) { relay_.send_drain_warning(seconds, age_ticks_); }
  /// Starts the match afresh with that game and the same players. Returns false, and changes
  /// nothing, if the room is over or the game lacks a seat that is taken.
  bool restart(std::shared_ptr<const content::Game> game);

  void tick(link::Time now);
  /// For a tick that the room must go without. Its timeouts still count it.
  void drop_tick() {
    ++age_ticks_;
    time_share_.note_dropped_tick();
  }
  [[nodiscard]] TimeShare& time_share() { return time_share_; }
  /// Returns the time that its scripts have taken since the last call.
  [[nodiscard]] link::Duration take_script_time() { return std::exchange(script_time_, {}); }

  void send_snapshots(replication::PacketWriter& writer, const SendPayload& send, link::Time now) {
    snapshots_->send(seats_, writer, send, now, runner_.deferrals());
  }

  // See `RoomFigures`.
  void add_to(Report& report) const { figures_.add_to(report, name_, world(), seats_); }
  void add_empty_totals_to(std::vector<PoolReport>& pools) const {
    add_empty_totals(world(), pools);
  }
  void add_ended_to(pool::Stats& bullets, std::vector<PoolReport>& pools) const {
    figures_.add_ended_to(bullets, pools, world());
  }

 private:
  enum class FirstPlayer : std::uint8_t { awaited, turned_away, admitted };

  void prefetch() const;
  void gather_input();
  void handle_failure(bool was_paused);
  void change_level();
  void follow_kicks();
  void kick(Seat seat, const std::string& reason);
  void leave_world();
  void enter_world();

  /// Closes a peer whose version of the wire is too old for the game.
  bool can_play(Peer& peer) const;
  void run_closing_step(std::string_view reason);
  void begin_dismissing(fb::Farewell reason);
  void dismiss_finished_sessions();
  void dismiss(Seat seat, fb::Farewell reason);
  void end_session(Seat seat, std::string_view why);

  std::string name_;
  MatchRunner runner_;
  Seats seats_;
  MessageRelay relay_;
  Bots bots_;
  std::unique_ptr<SnapshotSender> snapshots_;
  link::Time now_;
  std::int64_t age_ticks_ = 0;  // Unlike the world's tick, it counts on through a pause.
  fb::Farewell farewell_ = fb::Farewell::None;  // Why the room is over, if it is.
  link::Time ended_at_;
  bool has_last_words_ = false;  // Whether messages must be delivered before the farewells.
  FirstPlayer first_player_ = FirstPlayer::awaited;
  bool is_paused_by_failure_ = false;
  bool has_given_failure_ = false;
  TimeShare time_share_;
  link::Duration script_time_{};
  std::optional<EndedMatch> ending_;
  RoomFigures figures_;
};

}  // namespace volley::host
