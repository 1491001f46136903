#include "server/cli/log_quota.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace volley::cli {

bool LogQuota::admit(spdlog::level::level_enum level, std::string_view text, bool is_result) {
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
  Use& use = uses_[{level, is_result ? "room ... finished" : std::string(word)}];
  const std::size_t factor = is_result ? result_factor : 1;
  if (use.lines == factor * max_lines || use.bytes >= factor * max_bytes) {
    ++use.left_out;
    ++lines_ever_left_out_;
    return false;
  }
  ++use.lines;
  use.bytes += text.size();
  return true;
}

std::vector<LogQuota::Excess> LogQuota::renew() {
  std::vector<Excess> excesses;
  for (const auto& [topic, use] : std::exchange(uses_, {})) {
    if (use.left_out > 0) excesses.push_back({topic, use.left_out});
  }
  return excesses;
}

}  // namespace volley::cli
