// The only channel between a worker and other threads: commands go in, and completions and reports
// come out. The worker's side never waits for a lock.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "protocol/link/time.hpp"
#include "server/host/reports/report.hpp"
#include "server/host/threads/clock.hpp"

namespace volley::host {

class Worker;

class Mailbox {
 public:
  using Command = std::function<void(Worker&)>;
  using Completion = std::function<void()>;
  static constexpr std::size_t max_commands = 1024;

  struct Request {
    Command command;
    /// `run_completions` calls it, once the published report shows what the command did.
    Completion completion;
    /// The command changes nothing, so the report need not be published anew.
    bool only_reads = false;
  };

  /// The command runs on the worker's thread before one of its next ticks. Returns false if too
  /// many are waiting.
  [[nodiscard]] bool post(Request request);
  [[nodiscard]] bool post(Command command) { return post(Request{.command = std::move(command)}); }
  void run_completions();

  /// Returns a copy of the last published report.
  [[nodiscard]] Report read() const;
  /// Returns `look(report)`, with no copy. The worker cannot publish meanwhile, so be brief.
  template <class Look>
  [[nodiscard]] auto peek(Look look) const {
    const std::scoped_lock lock(report_mutex_);
    return look(report_);
  }
  [[nodiscard]] bool is_overloaded() const { return is_overloaded_; }
  /// Whether the worker has run a tick in the last second.
  [[nodiscard]] bool is_ticking(link::Time now) const;

  // The worker's side. A call that finds its lock taken leaves its work for the next tick.

  /// Runs commands until the clock reaches `until`, and at least one, so that a flood of them
  /// delays requests rather than ticks. Returns true if any may have changed the report.
  bool run_commands(Worker& worker, link::Time until, const Clock& clock = steady_clock());
  /// Queues the requests that have run for `run_completions`. Returns true if it queued any.
  bool return_requests();
  void note_tick(link::Time now) { last_tick_ = now; }

  template <class Fill>
  bool try_publish(Fill fill) {
    const std::unique_lock lock(report_mutex_, std::try_to_lock);
    if (!lock) return false;
    fill(report_);
    is_overloaded_ = report_.is_overloaded;
    return true;
  }

 private:
  std::mutex request_mutex_;
  std::vector<Request> posted_;
  std::vector<Request> returned_;
  // Only the worker's thread uses these. The first `taken_run_` requests have run.
  std::vector<Request> taken_;
  std::size_t taken_run_ = 0;

  mutable std::mutex report_mutex_;
  Report report_;
  std::atomic<bool> is_overloaded_ = false;
  std::atomic<link::Time> last_tick_ = link::Time::min();
};

}  // namespace volley::host
