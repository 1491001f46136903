// The only way between a worker and other threads. The worker's side never waits for a lock.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "protocol/link/time.hpp"
#include "server/host/report.hpp"

namespace volley::host {

class Worker;

class Mailbox {
 public:
  using Command = std::function<void(Worker&)>;
  static constexpr std::size_t max_commands = 1024;

  /// The command runs on the worker's thread before its next tick. False if too many are waiting.
  [[nodiscard]] bool post(Command command);
  [[nodiscard]] Report read() const;
  [[nodiscard]] bool takes_joins() const { return takes_joins_; }
  [[nodiscard]] bool is_ticking(link::Time now) const;

  // The worker's side. What finds its lock taken is left for the next tick.

  /// True if there were any.
  bool run_commands(Worker& worker);
  void note_tick(link::Time now) { last_tick_ = now; }

  template <class Fill>
  bool try_publish(Fill fill) {
    const std::unique_lock lock(report_mutex_, std::try_to_lock);
    if (!lock) return false;
    fill(report_);
    takes_joins_ = report_.takes_joins;
    return true;
  }

 private:
  std::mutex command_mutex_;
  std::vector<Command> posted_;
  std::vector<Command> running_;
  mutable std::mutex report_mutex_;
  Report report_;
  std::atomic<bool> takes_joins_ = false;
  std::atomic<link::Time> last_tick_ = link::Time::min();
};

}  // namespace volley::host
