// A worker with its socket, its mailbox and the real clock: all that a server thread runs.
#pragma once

#include <stop_token>

#include "server/host/doorbell.hpp"
#include "server/host/load_gauge.hpp"
#include "server/host/mailbox.hpp"
#include "server/host/udp_socket.hpp"
#include "server/host/worker.hpp"

namespace volley::host {

[[nodiscard]] link::Now real_time();

class Station {
 public:
  /// The socket must outlive it.
  Station(const std::shared_ptr<const sim::Game>& game, const WorkerConfig& config,
          UdpSocket& socket, link::Now now);

  /// Ticks on time until it is asked to stop, then tells the clients. It rings when the mailbox has
  /// sequels to run.
  void run(const std::stop_token& stop, const Doorbell& doorbell);

  /// One whole tick, from datagrams in to datagrams out. True if it left sequels in the mailbox.
  bool tick(link::Now now);

  [[nodiscard]] Mailbox& mailbox() { return mailbox_; }

 private:
  void wait_until(link::Time due);
  void note_skip(std::int64_t ticks, link::Time now);
  void note_load(link::Time due);
  /// Reads at least one batch.
  void receive_datagrams(link::Time until);
  void publish(link::Time now);

  int tick_rate_;
  bool refuses_when_late_;
  UdpSocket& socket_;
  Worker worker_;
  Mailbox mailbox_;
  TickReport ticks_;
  LoadGauge gauge_;
  bool has_unpublished_changes_ = false;
  link::Time next_publication_;
  link::Time next_skip_warning_;
  std::uint64_t overflows_ = 0;
  link::Time flooded_until_;  // Until then the socket is read between ticks too.
};

}  // namespace volley::host
