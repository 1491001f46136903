#include "server/cli/log_format.hpp"

#include <cctype>

#include <boost/json/serialize.hpp>
#include <fmt/chrono.h>

namespace volley::cli {
namespace {

std::string shortened(std::string_view message) {
  if (message.size() <= max_log_message_bytes) return std::string(message);
  std::size_t size = max_log_message_bytes;
  const auto continues_character = [](unsigned char byte) { return byte >> 6 == 2; };
  while (size > 0 && continues_character(message[size])) --size;
  return std::string(message.substr(0, size)) + "...";
}

// A script's error has several lines, and may quote what a player sent.
std::string escaped(std::string_view message) {
  std::string text;
  for (const unsigned char byte : message) {
    // Only entries start with a digit.
    if (std::isdigit(byte) != 0 && text.ends_with('\n')) text += ' ';
    if (std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t') {
      text += fmt::format("\\x{:02x}", byte);
    } else {
      text += static_cast<char>(byte);
    }
  }
  return text;
}

std::string_view colour_of(spdlog::level::level_enum level) {
  if (level >= spdlog::level::err) return "1;31";
  if (level == spdlog::level::warn) return "1;33";
  return level == spdlog::level::info ? "32" : "36";
}

}  // namespace

std::string log_entry(LogFormat format, spdlog::log_clock::time_point time,
                      spdlog::level::level_enum level, std::string_view message, bool is_whole) {
  const std::string stamp =
      fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(spdlog::log_clock::to_time_t(time)),
                  time.time_since_epoch() / std::chrono::milliseconds(1) % 1000);
  const auto name = spdlog::level::to_string_view(level);
  const std::string text = is_whole ? std::string(message) : shortened(message);
  switch (format) {
    case LogFormat::json:
      return fmt::format(R"({{"time":"{}","level":"{}","message":{}}})", stamp, name,
                         boost::json::serialize(boost::json::string_view(text))) +
             '\n';
    case LogFormat::coloured_text:
      return fmt::format("{} \x1b[{}m{}\x1b[m {}\n", stamp, colour_of(level), name, escaped(text));
    case LogFormat::text: break;
  }
  return fmt::format("{} {} {}\n", stamp, name, escaped(text));
}

}  // namespace volley::cli
