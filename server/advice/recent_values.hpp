// The last `Length` values that were pushed, the newest last.
#pragma once

#include <span>
#include <vector>

namespace volley::advice {

template <class Value, std::size_t Length>
class RecentValues {
 public:
  void push(const Value& value) {
    if (values_.size() == Length) values_.erase(values_.begin());
    values_.push_back(value);
  }
  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  std::vector<Value> values_;
};

}  // namespace volley::advice
