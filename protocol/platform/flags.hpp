// Parses a command line with CLI11, and turns each error into one line that says how to fix it.
#pragma once

#include <charconv>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "protocol/platform/process.hpp"

namespace volley::platform {

/// Takes only decimal whole numbers. CLI11's own range check lets "-1" wrap around and reads "010"
/// as eight.
[[nodiscard]] inline CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  return {[=](std::string& text) {
            std::uint64_t value = 0;
            const char* end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, value);
            if (error != std::errc() || stop != end || value < least || value > most) {
              return "cannot be \"" + text + "\"; use a whole number from " + range;
            }
            text = std::to_string(value);
            return std::string();
          },
          ""};
}

/// Returns false after printing --help or --version. Throws UsageError.
[[nodiscard]] inline bool parse_flags(CLI::App& app, int argc, const char* const* argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ExtrasError&) {
    throw UsageError("unknown argument \"" + app.remaining(true).front() + "\"; " + app.get_name() +
                     " --help lists them all");
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + " (see --help)");
  }
}

}  // namespace volley::platform
