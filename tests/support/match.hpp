// The production worker and production clients, joined by a simulated network.
#pragma once

#include "tests/support/games.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/session_client.hpp"

namespace volley::test {

/// Runs a function as a room's rules, at the end of its next tick.
struct Director : sim::Rules {
  void on_tick(sim::World& world) override {
    if (const auto action = std::exchange(next, nullptr)) action(world);
  }
  std::function<void(sim::World&)> next;
};

/// 150 ms there and back.
constexpr LinkConditions far_away{.delay = 75ms};
/// The same with 30 ms of jitter and 5% loss.
constexpr LinkConditions poor_link{.loss_percent = 5, .delay = 60ms, .jitter = 30ms};

class Match {
 public:
  static constexpr int server_port = 7777;

  struct Member {
    Member(SimulatedNetwork& network, int port, link::ConnectToken token,
           client::Caller caller = {})
        : socket(network, port), client(std::move(token), socket, network.now().steady, caller) {}

    [[nodiscard]] const client::Replica& replica() const { return *client.replica(); }
    [[nodiscard]] client::Screen screen() const { return client.local_player()->screen(); }
    [[nodiscard]] const client::Prediction& prediction() const {
      return client.local_player()->prediction();
    }
    [[nodiscard]] bool is_complete() const {
      return client.playing() && replica().complete_tick() == replica().tick();
    }
    [[nodiscard]] Seat seat() const { return replica().game().own_seat; }

    SimulatedNetwork::Socket socket;
    client::Client client;
    std::optional<client::Bot> bot;
    std::vector<client::Event> events;
    std::vector<client::ShotEvent> shots;
  };

  explicit Match(content::Game definitions = duel(), std::uint64_t seed = 1,
                 host::LobbyConfig lobby = {});

  /// Throws if the worker refuses. An empty `player` gets a new one.
  [[nodiscard]] link::ConnectToken token_for(link::Ticket ticket);
  /// A client that has yet to connect.
  Member& add(link::ConnectToken token);
  Member& add_bot();
  /// Runs until the client is playing. Throws if it does not get there.
  Member& join(link::Ticket ticket = {.room = "room"});

  /// One that has yet to connect.
  SessionClient& add_session_client(link::Ticket ticket);
  /// Runs until it is playing. Throws if it does not get there.
  SessionClient& join_session_client(link::Ticket ticket = {.room = "room", .player = "roamer"});

  void run(int ticks = 1);
  /// False if the condition has not held within the time.
  [[nodiscard]] bool run_until(const std::function<bool()>& condition, link::Duration limit = 10s);
  /// For the room "room". They must outlive their use.
  void set_rules(sim::Rules& rules);
  /// Runs one tick, at the end of which the action has the world of "room".
  void direct(std::function<void(sim::World&)> action);

  /// Moves a player, and runs until the clients have had time to hear of it.
  void place(Seat seat, Vec position);

  [[nodiscard]] sim::World& world(const std::string& room = "room");
  [[nodiscard]] host::Report report() const;

  content::Game game;
  SimulatedNetwork network;
  SimulatedNetwork::Socket socket{network, server_port};
  link::Key key = link::random_key();
  host::Worker worker;
  std::deque<Member> members;
  std::deque<SessionClient> session_clients;
  /// The newest wire version of the members that are added from now on.
  std::uint16_t members_version = wire::version;
  /// While it is, time passes and the worker runs no tick.
  bool is_server_stalled = false;
  std::function<void()> after_server_tick;
  std::function<void(Member&)> after_client_receives;
  /// Gets the datagrams that are for no member.
  std::function<void(const Datagram&)> on_stray;

 private:
  void deliver(const Datagram& datagram);

  Director director_;
  int players_made_ = 0;
};

}  // namespace volley::test
