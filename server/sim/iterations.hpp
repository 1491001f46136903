// Counts the loops over pools and grids that are under way, in which no script may run.
#pragma once

#include <utility>

namespace volley::sim {

class Iterations {
 public:
  /// Counts one loop for as long as it exists.
  class Scope {
   public:
    explicit Scope(Iterations& iterations) : open_(iterations.open_) { ++open_; }
    ~Scope() { --open_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    int& open_;
  };

  [[nodiscard]] bool any_open() const { return open_ > 0; }

 private:
  int open_ = 0;
};

}  // namespace volley::sim
