#include "protocol/platform/process.hpp"

#include <csignal>
#include <iostream>

#include <sys/resource.h>

namespace volley::platform {
namespace {

// Each bot and each HTTP connection is a descriptor, and the usual soft limit is only 1,024.
void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

int run_program(const char* name, int (*program)(int, char**), int argc, char** argv) {
  raise_descriptor_limit();
  // A closed output pipe must not kill the process, and so its matches.
  std::signal(SIGPIPE, SIG_IGN);
  // Nor must a file that has reached the limit on its size. The write fails instead.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return program(argc, argv);
  } catch (const UsageError& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return exit_bad_usage;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return exit_failed;
  }
}

}  // namespace volley::platform
