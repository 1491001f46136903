// A pool's caps: whether another slot may be taken, and how many may be created in advance.
#pragma once

#include <optional>

#include "server/pool/limits.hpp"
#include "server/pool/stats.hpp"

namespace volley::pool {

class Caps {
 public:
  explicit Caps(const Limits& limits) : limits_(limits) {}

  [[nodiscard]] std::optional<Refusal> check(Cap cap, std::uint64_t active,
                                             const Group& group) const;

  /// Returns `wanted`, reduced to the number of slots that the caps and the recycle bin can use.
  [[nodiscard]] std::uint32_t prewarm_total(std::uint32_t wanted, const Group& group) const;

  /// Sets the soft cap, which the hard cap never exceeds. 0 removes both caps.
  void set_max(std::uint32_t max) {
    limits_.soft_cap = max;
    has_set_max_ = true;
  }

  /// For a pool that has just one cap.
  void set_both_caps(std::uint32_t max) { set_max(limits_.hard_cap = max); }
  /// Offsets both caps from their configured values. Neither goes below 1.
  void set_extra(std::int32_t extra) { extra_ = extra; }

  [[nodiscard]] std::uint32_t hard_cap() const;
  [[nodiscard]] std::uint32_t soft_cap() const { return with_extra(limits_.soft_cap); }
  [[nodiscard]] std::uint32_t recycle_bin() const { return limits_.recycle_bin; }
  [[nodiscard]] bool has_set_max() const { return has_set_max_; }

 private:
  [[nodiscard]] std::uint32_t with_extra(std::uint32_t cap) const;

  Limits limits_;
  std::int32_t extra_ = 0;
  bool has_set_max_ = false;
};

}  // namespace volley::pool
