#include "server/host/mailbox.hpp"

namespace volley::host {

bool Mailbox::post(Command command) {
  const std::scoped_lock lock(command_mutex_);
  if (posted_.size() >= max_commands) return false;
  posted_.push_back(std::move(command));
  return true;
}

Report Mailbox::read() const {
  const std::scoped_lock lock(report_mutex_);
  return report_;
}

bool Mailbox::is_ticking(link::Time now) const {
  return last_tick_.load() > now - std::chrono::seconds(1);
}

bool Mailbox::run_commands(Worker& worker) {
  if (const std::unique_lock lock(command_mutex_, std::try_to_lock); lock) running_.swap(posted_);
  for (const Command& command : running_) command(worker);
  const bool any = !running_.empty();
  running_.clear();
  return any;
}

}  // namespace volley::host
