// The logger for matches' results. The log gives its lines an allowance of their own, and never
// cuts one.
#pragma once

#include <spdlog/spdlog.h>

namespace volley::results {

constexpr std::string_view result_logger_name = "result";

/// It writes where the default logger does, from the same level on.
[[nodiscard]] inline std::shared_ptr<spdlog::logger> result_log() {
  return spdlog::default_logger_raw()->clone(std::string(result_logger_name));
}

}  // namespace volley::results
