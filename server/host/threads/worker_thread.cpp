#include "server/host/threads/worker_thread.hpp"

#include <utility>

#include <spdlog/spdlog.h>

namespace volley::host {
namespace {

// The share of a tick for reading, so that a flood cannot make it late. The rest is read later.
constexpr int reading_percent = 40;
// The smallest usual socket buffer holds this much of 150,000 datagrams a second.
constexpr link::Duration flood_reading_interval = std::chrono::milliseconds(1);
constexpr link::Duration flood_mode_duration = std::chrono::seconds(10);
constexpr link::Duration publication_interval = std::chrono::milliseconds(100);
constexpr link::Duration skip_warning_interval = std::chrono::seconds(10);
// The share of a tick for commands. Those that do not fit wait for the next tick.
constexpr int command_percent = 25;

link::Duration share_of_tick(int tick_rate, int percent) {
  return link::Duration(std::chrono::seconds(1)) * percent / (100 * tick_rate);
}

}  // namespace

WorkerThread::WorkerThread(const std::shared_ptr<const content::Game>& game,
                           const WorkerConfig& config, UdpSocket& socket, link::Now now,
                           Clock& clock, Transport* websockets)
    : tick_rate_(game->tick_rate),
      ticks_per_wakeup_(ticks_per_wakeup(tick_rate_, game->network.snapshot_rate)),
      refuses_when_late_(config.max_tick_load_percent > 0),
      clock_(clock),
      socket_(socket),
      transports_(socket, websockets),
      worker_(game, config, transports_, now, clock),
      allowance_(
          share_of_tick(tick_rate_, refuses_when_late_ ? config.max_tick_load_percent : 100)) {
  publish(now.steady);
  mailbox_.note_tick(now.steady);
}

void WorkerThread::run(const std::stop_token& stop, const WakeEvent& wake_event) {
  TickClock schedule(clock_.now(), tick_rate_);
  while (!stop.stop_requested()) {
    try {
      run_next_ticks(schedule, wake_event);
    } catch (const std::bad_alloc&) {
      // No room's work: a request, which is answered as if the worker were busy, or a report.
      worker_.lobby().note_memory_refusal();
    }
  }
  worker_.shut_down([this] { mailbox_.note_tick(clock_.now()); });
  transports_.flush();
  has_stopped_ = true;
}

void WorkerThread::run_next_ticks(TickClock& schedule, const WakeEvent& wake_event) {
  const int ticks = ticks_to_run_together();
  const link::Time due = schedule.deadline(ticks);
  wait_until(due);
  const link::Time woken = clock_.now();
  const link::Duration hold_up = worker_.scheduler().hold_up_after(due);
  if (const std::int64_t skipped = schedule.begin_tick(woken - hold_up, ticks); skipped > 0)
    note_skip(skipped, woken);
  bool has_completions = false;
  for (int before = ticks - 1; before > 0; --before)
    has_completions |=
        run_delayed_tick(clock_.now() - woken + share_of_tick(tick_rate_, 100 * before));
  if (tick(with_wall_clock(clock_)) || has_completions) wake_event.signal();
  note_load(due, ticks);
  if (worker_.scheduler().deferred_rooms() > 0)
    run_deferred_ticks(schedule.deadline(ticks_to_run_together()));
}

void WorkerThread::run_deferred_ticks(link::Time next_due) {
  const link::Time began = clock_.now();
  worker_.scheduler().run_deferred(next_due);
  transports_.flush();
  deferred_time_ += clock_.now() - began;
}

// Clients see nothing of a tick before the next snapshot, so the ticks up to it can run together
// and share the cost of waking with cold caches. But the socket then has to hold more datagrams.
int WorkerThread::ticks_to_run_together() const {
  if (clock_.now() < flooded_until_ || 2 * worker_.connections() > socket_.capacity()) return 1;
  return (worker_.ticks_until_sending() - 1) % ticks_per_wakeup_ + 1;
}

// The tick gets the time and the datagrams that it would have had then, so no client can tell.
bool WorkerThread::run_delayed_tick(link::Duration delay) {
  link::Now then = with_wall_clock(clock_);
  then.steady = std::max(then.steady - delay, worker_.now());
  return tick(then, std::chrono::system_clock::now() - delay);
}

// During a flood the socket is read between ticks too. A buffer that fills early in each tick would
// shut out the clients that send late in it.
void WorkerThread::wait_until(link::Time due) {
  while (clock_.now() < std::min(flooded_until_, due - flood_reading_interval)) {
    clock_.sleep_until(clock_.now() + flood_reading_interval);
    worker_.set_time(with_wall_clock(clock_));
    receive_datagrams(due, Transport::WallTime::max());
  }
  clock_.sleep_until(due);
}

void WorkerThread::note_load(link::Time due, int ticks) {
  // One room that needs too much time is slowed alone. Several mean that the worker is full.
  const RoomScheduler& scheduler = worker_.scheduler();
  const link::Duration lateness = clock_.now() - due - scheduler.deferred_hold_up_after(due);
  const bool is_late = lateness > ticks * allowance_ || scheduler.deferred_rooms() > 1;
  if (is_late) ticks_.late += ticks;
  gauge_.note(is_late, clock_.now());
  Lobby& lobby = worker_.lobby();
  if (!refuses_when_late_ || lobby.is_overloaded() == gauge_.is_overloaded()) return;
  lobby.set_overloaded(gauge_.is_overloaded());
  if (gauge_.is_overloaded()) {
    spdlog::warn("ticks run late, so the worker on port {} takes no new players",
                 socket_.address().port);
  } else {
    spdlog::info("ticks are on time again, so the worker on port {} takes new players",
                 socket_.address().port);
  }
}

void WorkerThread::note_skip(std::int64_t ticks, link::Time now) {
  ticks_.skipped += ticks;
  if (now < next_skip_warning_) return;
  next_skip_warning_ = now + skip_warning_interval;
  spdlog::warn(
      "fell behind and skipped {} ticks, {} in all; the rooms need more time than a tick has, or "
      "the process was paused",
      ticks, ticks_.skipped);
}

bool WorkerThread::tick(link::Now now, Transport::WallTime cutoff) {
  const link::Time began = clock_.now();
  worker_.set_time(now);
  receive_datagrams(began + share_of_tick(tick_rate_, reading_percent), cutoff);
  if (mailbox_.run_commands(worker_, clock_.now() + share_of_tick(tick_rate_, command_percent),
                            clock_)) {
    has_unpublished_changes_ = true;
  }
  worker_.tick();
  transports_.flush();

  mailbox_.note_tick(now.steady);
  if (has_unpublished_changes_ || now.steady >= next_publication_) publish(now.steady);
  const bool has_completions = !has_unpublished_changes_ && mailbox_.return_requests();
  ticks_.record(clock_.now() - began + std::exchange(deferred_time_, {}));
  return has_completions;
}

void WorkerThread::receive_datagrams(link::Time until, Transport::WallTime cutoff) {
  for (;;) {
    bool has_all = true;
    bool has_full_batch = false;
    for (Transport* transport : transports_.all()) {
      const auto [arrivals, are_last, is_full] = transport->receive(cutoff);
      for (const Transport::Arrival& arrival : arrivals)
        worker_.receive(arrival.route, arrival.datagram);
      has_all &= are_last;
      has_full_batch |= is_full;
    }
    if (has_all) return;
    if (has_full_batch && clock_.now() >= until) break;
  }
  flooded_until_ = until + flood_mode_duration;
}

void WorkerThread::publish(link::Time now) {
  const bool published = mailbox_.try_publish([this, now](Report& report) {
    worker_.fill(report);
    for (const Transport* transport : transports_.all()) transport->add_to(report);
    const std::uint64_t overflows = report.traffic.dropped(link::Drop::receive_buffer_full);
    if (std::exchange(overflows_, overflows) != overflows)
      flooded_until_ = now + flood_mode_duration;
    report.ticks = ticks_;
  });
  if (!published) return;
  has_unpublished_changes_ = false;
  next_publication_ = now + publication_interval;
}

}  // namespace volley::host
