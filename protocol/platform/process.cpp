#include "protocol/platform/process.hpp"

#include <csignal>
#include <iostream>

#ifdef _WIN32
#include <windows.h>
// After windows.h, which it needs.
#include <timeapi.h>
#else
#include <sys/resource.h>
#endif

namespace volley::platform {
namespace {

#ifdef _WIN32
void set_up_process() {
  // By default a sleep is rounded up to 15.6 ms, so a frame of 16.7 would take two.
  timeBeginPeriod(1);
  SetConsoleOutputCP(CP_UTF8);
}
#else
void set_up_process() {
  // Each bot and each HTTP connection is a descriptor, and the usual soft limit is only 1,024.
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
  // A closed output pipe must not kill the process, and so its matches.
  std::signal(SIGPIPE, SIG_IGN);
  // Nor must a file that has reached the limit on its size. The write fails instead.
  std::signal(SIGXFSZ, SIG_IGN);
}
#endif

}  // namespace

int run_program(const char* name, int (*program)(int, char**), int argc, char** argv) {
  set_up_process();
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
