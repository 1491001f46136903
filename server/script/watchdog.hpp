// Stops a script that takes too long where no count of instructions would see it.
//
// It goes by the thread's own processor time, so a suspended or starved server ends no room.
#pragma once

#include <chrono>
#include <csetjmp>
#include <csignal>

namespace volley::script {

class Watchdog {
 public:
  static constexpr std::chrono::milliseconds limit{250};

  /// It is called in a signal handler.
  using Alarm = void (*)(void* context);

  /// The calling thread's.
  [[nodiscard]] static Watchdog& own();
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  void reset() { periods_ = 0; }
  /// Time counts only while there is a context.
  void watch(Alarm alarm, void* context);
  [[nodiscard]] bool has_run_out() const;

  /// Drops the work where it stands if the time runs out, so it must hold no lock and own nothing.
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
