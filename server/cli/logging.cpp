#include "server/cli/logging.hpp"

#include <condition_variable>
#include <utility>

#include <poll.h>
#include <spdlog/details/os.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/cli/log_format.hpp"
#include "server/results/result_log.hpp"

namespace volley::cli {
namespace {

constexpr auto exit_timeout = std::chrono::seconds(1);

LogFormat text_format() {
  namespace os = spdlog::details::os;
  return os::in_terminal(stderr) && os::is_color_terminal() ? LogFormat::coloured_text
                                                            : LogFormat::text;
}

// Avoids stdio: a blocked write would hold its lock, and the process could not exit.
void write_to_standard_error(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    if (written > 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return;
    }
  }
}

}  // namespace

// Only the writer renews the quota. So while it waits for the reader, the quota bounds the queue.
class Logging::Queue : public spdlog::sinks::base_sink<std::mutex> {
 public:
  Queue(LogFormat format, std::chrono::milliseconds quota_period)
      : format_(format), quota_period_(quota_period) {}

  void write_until_closed() {
    using Clock = std::chrono::steady_clock;
    std::unique_lock lock(mutex_);
    for (auto renewal = Clock::now() + quota_period_;;) {
      changed_.wait_until(lock, renewal, [this] { return !entries_.empty() || is_closing_; });
      if (is_closing_ || Clock::now() >= renewal) {
        renew_quota();
        renewal = Clock::now() + quota_period_;
      }
      if (is_closing_ && entries_.empty()) break;
      const std::vector<std::string> entries = std::exchange(entries_, {});
      lock.unlock();
      // One at a time, so that a pipe that others write to as well keeps each whole.
      for (const std::string& entry : entries) write_to_standard_error(entry);
      lock.lock();
    }
    is_closed_ = true;
    changed_.notify_all();
  }

  /// Returns false if the writer is still blocked by the log's reader.
  [[nodiscard]] bool close() {
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    changed_.notify_all();
    return changed_.wait_for(lock, exit_timeout, [this] { return is_closed_; });
  }

  [[nodiscard]] std::uint64_t lines_left_out() {
    const std::scoped_lock lock(mutex_);
    return quota_.lines_ever_left_out();
  }

 protected:
  void sink_it_(const spdlog::details::log_msg& line) override {
    const std::string_view message(line.payload.data(), line.payload.size());
    const bool is_result = std::string_view(line.logger_name.data(), line.logger_name.size()) ==
                           results::result_logger_name;
    // A critical result is the last copy of one that the disk has not taken.
    const bool is_last_copy = is_result && line.level == spdlog::level::critical;
    if (!is_last_copy && !quota_.admit(line.level, message, is_result)) return;
    entries_.push_back(log_entry(format_, line.time, line.level, message, is_result));
    changed_.notify_all();
  }
  void flush_() override {}

 private:
  void renew_quota() try {
    for (const auto& [topic, lines] : quota_.renew()) {
      const auto& [level, word] = topic;
      entries_.push_back(log_entry(
          format_, spdlog::log_clock::now(), level,
          fmt::format("left out {} lines that start with {:?}: they came too fast, or the log "
                      "was not being read",
                      lines, word)));
    }
  } catch (const std::bad_alloc&) {
    return;  // The metric still has the count.
  }

  LogFormat format_;
  std::chrono::milliseconds quota_period_;
  LogQuota quota_;
  std::vector<std::string> entries_;
  std::condition_variable changed_;
  bool is_closing_ = false;
  bool is_closed_ = false;
};

Logging::Logging(const std::string& level, bool as_json, std::chrono::milliseconds quota_period)
    : queue_(std::make_shared<Queue>(as_json ? LogFormat::json : text_format(), quota_period)),
      writer_([queue = queue_] { queue->write_until_closed(); }) {
  const auto logger = std::make_shared<spdlog::logger>("volley", queue_);
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

Logging::~Logging() {
  if (queue_->close()) {
    writer_.join();
  } else {
    writer_.detach();
  }
}

std::uint64_t Logging::lines_left_out() const { return queue_->lines_left_out(); }

}  // namespace volley::cli
