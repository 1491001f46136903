// Process set-up and exit codes that volley-server and volley-client share.
#pragma once

#include <stdexcept>

namespace volley::platform {

constexpr int exit_failed = 1;
constexpr int exit_bad_usage = 2;

/// A mistake in the flags or in a file that they name. `what()` says how to fix it.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `program` and returns its exit code. An exception becomes a line on standard error.
[[nodiscard]] int run_program(const char* name, int (*program)(int, char**), int argc, char** argv);

}  // namespace volley::platform
