// Sends the log to standard error.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "server/cli/log_quota.hpp"

namespace volley::cli {

/// While one of these exists, a thread of its own does the writing, so a slow reader of the log
/// costs lines and never ticks.
class Logging {
 public:
  Logging(const std::string& level, bool as_json,
          std::chrono::milliseconds quota_period = LogQuota::period);
  /// Waits up to a second for the queued lines to be written.
  ~Logging();
  Logging(const Logging&) = delete;
  Logging& operator=(const Logging&) = delete;

  [[nodiscard]] std::uint64_t lines_left_out() const;

 private:
  class Queue;
  std::shared_ptr<Queue> queue_;
  std::thread writer_;
};

}  // namespace volley::cli
