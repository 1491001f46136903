#include "server/script/watchdog.hpp"

#include <cerrno>
#include <ctime>

#include <unistd.h>

namespace volley::script {
namespace {

constexpr std::chrono::milliseconds watch_period{50};

}  // namespace

Watchdog& Watchdog::own() {
  static thread_local Watchdog watchdog;
  return watchdog;
}

Watchdog::Watchdog() {
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGRTMIN, &action, nullptr);
}

std::error_code Watchdog::start() {
  if (has_timer_) return {};
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGRTMIN;
  event.sigev_value.sival_ptr = this;
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0)
    return {errno, std::generic_category()};
  has_timer_ = true;
  const timespec period{.tv_nsec = std::chrono::nanoseconds(watch_period).count()};
  const itimerspec schedule{period, period};
  timer_settime(timer_, 0, &schedule, nullptr);
  return {};
}

Watchdog::~Watchdog() {
  if (has_timer_) timer_delete(timer_);
}

void Watchdog::watch(Alarm alarm, void* context) {
  alarm_ = alarm;
  context_ = context;
}

bool Watchdog::has_run_out() const { return periods_ > limit / watch_period; }

void Watchdog::run_until_time_is_up(void (*work)(void*), void* context) {
  sigjmp_buf escape;
  if (sigsetjmp(escape, 1) == 0) {
    escape_ = &escape;
    work(context);
  }
  escape_ = nullptr;
}

void Watchdog::on_signal(int /*signal*/, siginfo_t* info, void* /*state*/) {
  if (info->si_code != SI_TIMER) return;
  Watchdog& self = *static_cast<Watchdog*>(info->si_value.sival_ptr);
  if (self.context_ == nullptr) return;
  self.periods_ = self.periods_ + 1;
  if (!self.has_run_out()) return;
  self.alarm_(self.context_);
  if (self.escape_ != nullptr) siglongjmp(*self.escape_, 1);
}

}  // namespace volley::script
