// One weapon's bullets from oldest to newest, so that finding the oldest scans no pool.
#pragma once

#include <vector>

#include "server/pool/slot_table.hpp"

namespace volley::sim {

/// The list is not told of deaths. It skips dead bullets as it meets them, and erases them whenever
/// it has doubled in length.
class LaunchOrder {
 public:
  void reserve_for(std::size_t bullets) { handles_.reserve(2 * bullets + slack); }

  template <class Pool>
  void add(pool::Handle bullet, const Pool& bullets) {
    if (handles_.size() >= shed_at_) {
      std::erase_if(handles_, [&](pool::Handle handle) { return !bullets.find(handle); });
      first_ = 0;
      shed_at_ = 2 * handles_.size() + slack;
    }
    handles_.push_back(bullet);
  }

  /// Returns the row of the oldest living bullet, or nullopt.
  template <class Pool>
  [[nodiscard]] std::optional<pool::Row> oldest(const Pool& bullets) {
    for (; first_ < handles_.size(); ++first_) {
      if (const auto row = bullets.find(handles_[first_])) return row;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t slack = 16;

  std::vector<pool::Handle> handles_;
  std::size_t first_ = 0;
  std::size_t shed_at_ = slack;
};

}  // namespace volley::sim
