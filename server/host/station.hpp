// A worker with its socket, its mailbox and the real clock: all that a server thread runs.
#pragma once

#include <stop_token>

#include "server/host/mailbox.hpp"
#include "server/host/udp_socket.hpp"
#include "server/host/worker.hpp"

namespace volley::host {

[[nodiscard]] link::Now real_time();

class Station {
 public:
  /// The game and the socket must outlive it.
  Station(const sim::Game& game, const WorkerConfig& config, UdpSocket& socket, link::Now now);

  /// Ticks on time until it is asked to stop, then tells the clients.
  void run(const std::stop_token& stop);

  /// One whole tick, from datagrams in to datagrams out.
  void tick(link::Now now);

  [[nodiscard]] Mailbox& mailbox() { return mailbox_; }

 private:
  void note_skip(std::int64_t ticks, link::Time now);
  void receive_datagrams();
  void publish(link::Time now);

  int tick_rate_;
  UdpSocket& socket_;
  Worker worker_;
  Mailbox mailbox_;
  TickReport ticks_;
  link::Time next_publication_;
  link::Time next_skip_warning_;
};

}  // namespace volley::host
