// A worker with its transports, its mailbox and its clock: all that a server thread runs.
#pragma once

#include <stop_token>

#include "server/host/threads/clock.hpp"
#include "server/host/threads/load_gauge.hpp"
#include "server/host/threads/mailbox.hpp"
#include "server/host/threads/tick_clock.hpp"
#include "server/host/threads/wake_event.hpp"
#include "server/host/threads/worker.hpp"
#include "server/host/transport/udp_socket.hpp"

namespace volley::host {

class WorkerThread {
 public:
  /// The transports and the clock must outlive this object. `websockets` may be null.
  WorkerThread(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
               UdpSocket& socket, link::Now now, Clock& clock = steady_clock(),
               Transport* websockets = nullptr);

  /// Ticks on time until it is asked to stop, then tells the clients. Signals `wake_event` whenever
  /// the mailbox has completions for the main thread.
  void run(const std::stop_token& stop, const WakeEvent& wake_event);

  /// One whole tick, from datagrams in to datagrams out. Datagrams that came after `cutoff` are
  /// left for the next tick. Returns true if the mailbox has completions to run.
  bool tick(link::Now now, Transport::WallTime cutoff = Transport::WallTime::max());

  [[nodiscard]] Mailbox& mailbox() { return mailbox_; }
  /// Whether `run` has returned. Any thread may ask.
  [[nodiscard]] bool has_stopped() const { return has_stopped_; }

 private:
  [[nodiscard]] int ticks_to_run_together() const;
  void wait_until(link::Time due);
  /// Runs a tick that was due `delay` ago. Returns what `tick` does.
  bool run_delayed_tick(link::Duration delay);
  /// Waits for the next ticks that are due, and runs them.
  void run_next_ticks(TickClock& schedule, const WakeEvent& wake_event);
  void run_deferred_ticks(link::Time next_due);
  void note_skip(std::int64_t ticks, link::Time now);
  void note_load(link::Time due, int ticks);
  /// Reads until the transports are empty or the time is `until`, and at least one batch of each.
  void receive_datagrams(link::Time until, Transport::WallTime cutoff);
  void publish(link::Time now);

  int tick_rate_;
  int ticks_per_wakeup_;
  bool refuses_when_late_;
  Clock& clock_;
  UdpSocket& socket_;
  Transports transports_;
  Worker worker_;
  Mailbox mailbox_;
  TickReport ticks_;
  /// How long one tick may take without being late. With less than its period, joins stop while the
  /// matches are still on time.
  link::Duration allowance_;
  LoadGauge gauge_;
  link::Duration deferred_time_{};  // Spent since the last tick, and counted with the next.
  std::atomic<bool> has_stopped_ = false;
  bool has_unpublished_changes_ = false;
  link::Time next_publication_;
  link::Time next_skip_warning_;
  std::uint64_t overflows_ = 0;  // Datagrams that the kernel had dropped at the last publication.
  link::Time flooded_until_;     // Until then the socket is read between ticks too.
};

}  // namespace volley::host
