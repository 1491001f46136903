#include "client_stub/cli/bots.hpp"

#include <csignal>
#include <iostream>
#include <thread>

#include "client_stub/cli/watch.hpp"

namespace volley::client {
namespace {

using Clock = link::Time::clock;

// Bots poll on a timer. If they blocked on their sockets, a local server would pay to wake them.
constexpr link::Duration poll_interval = link::Duration(std::chrono::seconds(1)) / 60;
constexpr link::Duration status_interval = std::chrono::milliseconds(250);
constexpr std::string_view erase_line = "\r\x1b[K";

volatile std::sig_atomic_t interrupted = 0;

void note_interrupt(int /*signal*/) { interrupted = 1; }

link::Time end_of(const Options& options, link::Time start) {
  if (!options.seconds) return link::Time::max();
  return start +
         std::chrono::round<link::Duration>(std::chrono::duration<double>(*options.seconds));
}

Summary run_swarm(const Options& options) {
  const bool shows_status = !options.watch && is_terminal(Stream::errors);
  const std::string_view line_start = shows_status ? erase_line : "";
  std::optional<Watch> watch;
  if (options.watch) watch.emplace(options.server);

  link::Time now = Clock::now();
  const link::Time end = end_of(options, now);
  const auto on_failure = [line_start](const std::string& reason) {
    std::cerr << line_start << "volley-client: " << reason << '\n';
  };
  Swarm swarm(options, on_failure, now);
  link::Time next_poll = now;
  link::Time next_status = now;
  // A closed standard output ends the run too.
  while (interrupted == 0 && now < end && !swarm.is_over() && std::cout) {
    swarm.poll(now);
    if (watch) watch->update(swarm, now);
    if (shows_status && now >= next_status) {
      next_status = now + status_interval;
      std::cerr << erase_line << status_line(swarm.summary(now)) << std::flush;
    }
    next_poll = std::max(next_poll + poll_interval, now);
    std::this_thread::sleep_until(next_poll);
    now = Clock::now();
  }
  std::cerr << line_start;

  Summary summary = swarm.summary(now);
  swarm.leave(now);
  return summary;
}

}  // namespace

bool run_bots(const Options& options) {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
  const Summary summary = run_swarm(options);
  std::cout << (options.json ? as_json(summary) : as_text(summary));
  return summary.failures.empty();
}

}  // namespace volley::client
