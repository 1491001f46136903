// Collects what this process logs, at the server's default level, for as long as it exists.
#pragma once

#include <sstream>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

namespace volley::test {

class CapturedLog {
 public:
  CapturedLog() {
    const auto logger = std::make_shared<spdlog::logger>(
        "captured", std::make_shared<spdlog::sinks::ostream_sink_mt>(stream_));
    logger->set_pattern("%v");
    spdlog::set_default_logger(logger);
  }
  ~CapturedLog() { spdlog::set_default_logger(previous_); }
  CapturedLog(const CapturedLog&) = delete;
  CapturedLog& operator=(const CapturedLog&) = delete;

  /// Returns the messages since the last call, one a line. No other thread may be logging.
  [[nodiscard]] std::string take() { return std::exchange(stream_, {}).str(); }

 private:
  std::shared_ptr<spdlog::logger> previous_ = spdlog::default_logger();
  std::ostringstream stream_;
};

}  // namespace volley::test
