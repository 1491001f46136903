#include "server/cli/forced_exit.hpp"

#include <atomic>
#include <csignal>

#include <unistd.h>

#include "protocol/platform/process.hpp"

namespace volley::cli {
namespace {

// Set to 0 once the alarm runs, so that further signals do not put it off.
std::atomic<unsigned> grace_seconds = 0;

void start_alarm(int /*signal*/) {
  if (const unsigned seconds = grace_seconds.exchange(0)) alarm(seconds);
}

// It writes nothing, since a write to a stalled log would never return.
void exit_now(int /*signal*/) { _exit(platform::exit_failed); }

}  // namespace

void force_exit_after_next_signal(std::chrono::seconds grace) {
  grace_seconds = static_cast<unsigned>(grace.count());
  std::signal(SIGALRM, exit_now);
  std::signal(SIGINT, start_alarm);
  std::signal(SIGTERM, start_alarm);
  std::signal(SIGHUP, SIG_IGN);
}

}  // namespace volley::cli
