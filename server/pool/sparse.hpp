// An optional part of a row that most rows lack.
#pragma once

namespace volley::pool {

/// Unlike std::optional, copying an empty one touches only its first byte, and so no further cache
/// line. What an earlier life left behind an empty one cannot be reached.
template <class Value>
class Sparse {
 public:
  Sparse() = default;
  explicit Sparse(const Value& value) : present_(true), value_(value) {}
  Sparse(const Sparse&) = default;
  ~Sparse() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the values are plain data.
  Sparse& operator=(const Sparse& other) {
    present_ = other.present_;
    if (present_) value_ = other.value_;
    return *this;
  }

  /// Null if it is empty.
  [[nodiscard]] Value* get() { return present_ ? &value_ : nullptr; }
  [[nodiscard]] const Value* get() const { return present_ ? &value_ : nullptr; }

 private:
  bool present_ = false;
  Value value_;
};

}  // namespace volley::pool
