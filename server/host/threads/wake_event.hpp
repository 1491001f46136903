// Wakes a thread that waits on a descriptor. Signalling takes no lock and never blocks.
#pragma once

namespace volley::host {

class WakeEvent {
 public:
  /// Throws std::system_error.
  WakeEvent();
  ~WakeEvent();
  WakeEvent(const WakeEvent&) = delete;
  WakeEvent& operator=(const WakeEvent&) = delete;

  void signal() const;
  /// The descriptor is readable from a `signal` until the next `reset`.
  void reset() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace volley::host
