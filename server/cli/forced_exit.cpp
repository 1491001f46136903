#include "server/cli/forced_exit.hpp"

#include <atomic>
#include <csignal>

#include <unistd.h>

#include "protocol/platform/process.hpp"

namespace volley::cli {
namespace {

std::atomic<unsigned> grace_seconds = 0;
std::atomic<bool> has_alarm = false;  // Further signals must not put it off.

void start_alarm(int /*signal*/) {
  if (!has_alarm.exchange(true)) alarm(grace_seconds);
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

bool is_exit_forced() { return has_alarm; }

}  // namespace volley::cli
