// Wakes a thread that waits on a descriptor. Ringing takes no lock and never blocks.
#pragma once

namespace volley::host {

class Doorbell {
 public:
  /// Throws std::system_error.
  Doorbell();
  ~Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;

  void ring() const;
  /// The descriptor is readable from a ring until this.
  void silence() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace volley::host
