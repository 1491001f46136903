// Stops a script that takes too long where no count of instructions would see it.
//
// It goes by the thread's own processor time, so a suspended or starved server ends no room.
#pragma once

#include <chrono>
#include <csetjmp>
#include <csignal>
#include <system_error>

namespace volley::script {

class Watchdog {
 public:
  static constexpr std::chrono::milliseconds limit{250};

  /// Called from a signal handler once the time has run out.
  using Alarm = void (*)(void* context);

  /// Returns the calling thread's watchdog.
  [[nodiscard]] static Watchdog& own();
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  /// Makes the thread's timer, unless it has one. Returns the error if the system refuses.
  [[nodiscard]] std::error_code start();

  void reset() { periods_ = 0; }
  /// Time counts from a call with a context until a call with null.
  void watch(Alarm alarm, void* context);
  [[nodiscard]] bool has_run_out() const;

  /// Jumps out of the work if the time runs out, so the work must hold no lock and own nothing.
  void run_until_time_is_up(void (*work)(void*), void* context);

 private:
  Watchdog();
  static void on_signal(int signal, siginfo_t* info, void* state);

  timer_t timer_{};
  bool has_timer_ = false;
  volatile Alarm alarm_ = nullptr;
  void* volatile context_ = nullptr;
  sigjmp_buf* volatile escape_ = nullptr;
  volatile std::sig_atomic_t periods_ = 0;
};

}  // namespace volley::script
