// A production session on the simulated network, which reconnects from a new port each time.
#pragma once

#include <deque>

#include "client_stub/library/bot.hpp"
#include "client_stub/library/session.hpp"
#include "server/host/threads/worker.hpp"
#include "tests/support/simulated_network.hpp"

namespace volley::test {

class SessionClient : client::Network, client::TokenSource {
 public:
  /// Its ports follow one another from `first_port`.
  static constexpr int ports = 200;

  SessionClient(SimulatedNetwork& network, host::Worker& worker, link::Ticket ticket,
                int first_port)
      : network_(network), worker_(worker), ticket_(std::move(ticket)), first_port_(first_port) {}

  /// False if it is for none of its sockets.
  bool deliver(const Datagram& datagram);
  void poll_session(link::Time now);

  [[nodiscard]] bool is_playing() const {
    return session.state() == client::Session::State::playing;
  }
  [[nodiscard]] std::optional<client::Ending> ending() const {
    return session.failure() ? std::optional(session.failure()->ending) : std::nullopt;
  }
  [[nodiscard]] const client::Replica& replica() const { return *session.client()->replica(); }
  [[nodiscard]] int sockets_opened() const { return static_cast<int>(inboxes_.size()); }

  /// As when a device changes networks: the sockets that it has opened so far never work again.
  void lose_address() { dead_sockets_ = sockets_opened(); }

  client::Session session{*this, *this};
  std::optional<client::Bot> bot;
  /// Nothing gets through, not even a request for a token.
  bool is_cut_off = false;
  /// Its program does not run, and datagrams wait in its sockets.
  bool is_suspended = false;
  std::vector<client::ShotEvent> shots;

 private:
  class Port;

  Opened open(std::span<const link::Address> servers) override;
  void request() override {}
  std::optional<Answer> poll() override;
  [[nodiscard]] bool works(int socket) const { return !is_cut_off && socket >= dead_sockets_; }

  SimulatedNetwork& network_;
  host::Worker& worker_;
  link::Ticket ticket_;
  int first_port_;
  int dead_sockets_ = 0;
  std::deque<std::deque<Datagram>> inboxes_;
};

}  // namespace volley::test
