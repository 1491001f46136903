// The core of a server thread, with no socket: datagrams and time in, datagrams out.
//
// If the system refuses it memory, that ends the room or turns away the client that needed it.
#pragma once

#include "server/host/rooms/void_tokens.hpp"
#include "server/host/threads/room_scheduler.hpp"

namespace volley::host {

struct WorkerConfig {
  link::HandshakeConfig handshake;
  LobbyConfig lobby;
  /// Joins stop while ticks end later than this share of their period. 0 never stops them.
  int max_tick_load_percent = 80;
};

/// What a join has besides its ticket.
struct JoinExtras {
  bool is_from_backend = false;
  std::string profile;  // JSON, or empty.
};

/// A join that was accepted.
struct Admission {
  link::Ticket ticket;  // With the room filled in.
  link::TokenBytes token{};
};

using JoinResult = std::variant<Admission, JoinRefusal>;

class Worker : link::Server::Listener {
 public:
  /// `game` is for rooms that joins make, and sets every room's tick and snapshot rates. The clock
  /// only times the rooms. It and the sink must outlive the worker.
  Worker(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
         link::DatagramSink& sink, link::Now now, const Clock& clock = stopped_clock());

  /// Sets the time for the calls that follow.
  void set_time(link::Now now);

  void receive(const link::Route& route, link::Bytes datagram);
  void receive(const link::Address& from, link::Bytes datagram) { receive({from, {}}, datagram); }

  /// Mints a token. With no room in the ticket, it chooses one that has space.
  [[nodiscard]] JoinResult join(link::Ticket ticket, JoinExtras extras = {});
  /// Keeps a profile for a player whose token a backend mints. Returns nullopt on success.
  [[nodiscard]] std::optional<JoinRefusal> set_profile(const link::Ticket& ticket,
                                                       std::string profile, link::Duration wait);

  [[nodiscard]] std::optional<JoinRefusal> open_room(const RoomRequest& request) {
    return lobby_.open(request, now_);
  }

  /// Returns 1 if the next tick sends snapshots, 2 if the one after it does, and so on.
  [[nodiscard]] int ticks_until_sending() const {
    return (tick_rate_ - snapshot_credit_ - 1) / snapshot_rate_ + 1;
  }

  /// Steps every room that is not deferred, and sends snapshots if they are due.
  void tick();

  /// Lets every room's rules finish, then tells each client that the server is going and
  /// disconnects it. It calls `after_each_room` as it goes.
  void shut_down(const std::function<void()>& after_each_room = [] {});

  /// Fills in the report, except for the tick timings and what the transports count.
  void fill(Report& report) const;

  [[nodiscard]] link::Time now() const { return now_; }
  [[nodiscard]] std::size_t connections() const { return link_.connections(); }
  [[nodiscard]] Lobby& lobby() { return lobby_; }
  [[nodiscard]] RoomScheduler& scheduler() { return scheduler_; }

 private:
  link::Place connected(link::ClientIndex client, const link::UserData& user_data,
                        link::Minting minting) override;
  bool received(link::ClientIndex client, link::Bytes payload) override;
  void disconnected(link::ClientIndex client, bool timed_out) override;

  template <class Work>
  void guard(Peer& peer, Work work);
  [[nodiscard]] LobbyConfig with_kicks_noted(LobbyConfig config);
  void seat(Peer& peer);
  [[nodiscard]] bool on_packet(Peer& peer, link::Bytes payload);
  static void tell_of_ending(Peer& peer, const EndedMatch& match);
  void on_message(Peer& peer, link::Bytes bytes);
  void on_hello(Peer& peer, Peer::Caller caller);
  void update_peer(Peer& peer);
  void start_playing(Peer& peer);
  void send_without_snapshot(Peer& peer);
  void send_waiting_messages(Peer& peer);
  void send_final_farewell(Peer& peer, fb::Farewell farewell);
  void drop(Peer& peer, std::string_view why);

  int tick_rate_;
  int snapshot_rate_;
  link::Time now_;
  link::Server link_;
  VoidTokens void_tokens_;
  Lobby lobby_;
  replication::PacketWriter writer_;
  RoomScheduler scheduler_;
  std::vector<std::unique_ptr<Peer>> peers_;  // By client index; null where there is none.
  int snapshot_credit_ =
      0;  // Rises by the snapshot rate each tick. A snapshot costs the tick rate.
};

}  // namespace volley::host
