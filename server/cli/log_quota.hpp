// Bounds the log by topic, so that whoever provokes one kind of line cannot crowd out the others.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <spdlog/common.h>

namespace volley::cli {

class LogQuota {
 public:
  // The limits for each topic in each period.
  static constexpr std::size_t max_lines = 500;
  static constexpr std::size_t max_bytes = 256 << 10;
  /// Matches' results are a topic of their own, with that many times the limits.
  static constexpr std::size_t result_factor = 64;
  static constexpr std::chrono::seconds period{10};

  /// A line's level and first word. No line starts with text from outside, so topics are few.
  using Topic = std::pair<spdlog::level::level_enum, std::string>;

  struct Excess {
    Topic topic;
    std::uint64_t lines = 0;
  };

  /// Counts a line, and returns false if it is to be left out.
  [[nodiscard]] bool admit(spdlog::level::level_enum level, std::string_view text,
                           bool is_result = false);
  /// Starts a new period, and returns what was left out of the last.
  [[nodiscard]] std::vector<Excess> renew();

  [[nodiscard]] std::uint64_t lines_ever_left_out() const { return lines_ever_left_out_; }

 private:
  struct Use {
    std::size_t lines = 0;
    std::size_t bytes = 0;
    std::uint64_t left_out = 0;
  };

  std::map<Topic, Use> uses_;
  std::uint64_t lines_ever_left_out_ = 0;
};

}  // namespace volley::cli
