// One entry of the log, as text or as JSON. Nothing in a message can pass for another entry.
#pragma once

#include <string>

#include <spdlog/common.h>

namespace volley::cli {

enum class LogFormat : std::uint8_t { text, coloured_text, json };

/// A longer message is cut, unless it is to be whole.
constexpr std::size_t max_log_message_bytes = 16 << 10;

/// Returns the entry, ending in a newline.
[[nodiscard]] std::string log_entry(LogFormat format, spdlog::log_clock::time_point time,
                                    spdlog::level::level_enum level, std::string_view message,
                                    bool is_whole = false);

}  // namespace volley::cli
