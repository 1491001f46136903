#include "server/host/threads/mailbox.hpp"

#include <utility>

namespace volley::host {

bool Mailbox::post(Request request) {
  const std::scoped_lock lock(request_mutex_);
  if (posted_.size() >= max_commands) return false;
  posted_.push_back(std::move(request));
  return true;
}

void Mailbox::run_completions() {
  std::unique_lock lock(request_mutex_);
  const std::vector<Request> requests = std::exchange(returned_, {});
  lock.unlock();
  for (const Request& request : requests) {
    try {
      if (request.completion) request.completion();
    } catch (const std::bad_alloc&) {
      continue;  // Its client is answered when the request times out.
    }
  }
}

Report Mailbox::read() const {
  const std::scoped_lock lock(report_mutex_);
  return report_;
}

bool Mailbox::is_ticking(link::Time now) const {
  return last_tick_.load() > now - std::chrono::seconds(1);
}

bool Mailbox::run_commands(Worker& worker, link::Time until, const Clock& clock) {
  if (taken_.empty()) {
    if (const std::unique_lock lock(request_mutex_, std::try_to_lock); lock) taken_.swap(posted_);
  }
  bool any_wrote = false;
  while (taken_run_ < taken_.size()) {
    const Request& request = taken_[taken_run_++];
    request.command(worker);
    any_wrote = any_wrote || !request.only_reads;
    if (clock.now() >= until) break;
  }
  return any_wrote;
}

bool Mailbox::return_requests() {
  if (taken_run_ == 0) return false;
  const std::unique_lock lock(request_mutex_, std::try_to_lock);
  if (!lock) return false;
  const auto first_waiting = taken_.begin() + static_cast<std::ptrdiff_t>(taken_run_);
  if (returned_.empty() && first_waiting == taken_.end()) {
    returned_.swap(taken_);
  } else {
    std::move(taken_.begin(), first_waiting, std::back_inserter(returned_));
    taken_.erase(taken_.begin(), first_waiting);
  }
  taken_run_ = 0;
  return true;
}

}  // namespace volley::host
