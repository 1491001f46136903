// The caps of one pool: whether one more may be taken, and how many may be made ahead.
#pragma once

#include <optional>

#include "server/pool/limits.hpp"
#include "server/pool/stats.hpp"

namespace volley::pool {

class Gate {
 public:
  explicit Gate(const Limits& limits) : limits_(limits) {}

  [[nodiscard]] std::optional<Refusal> check(Cap cap, std::uint64_t active,
                                             const Group& group) const;

  /// `wanted`, or less if the cap or the bin would leave the rest useless.
  [[nodiscard]] std::uint32_t prewarm_total(std::uint32_t wanted, const Group& group) const;

  /// Sets the soft cap, which the hard cap never exceeds. 0 lifts both.
  void set_max(std::uint32_t max) { limits_.soft_cap = max; }

  [[nodiscard]] std::uint32_t hard_cap() const;
  [[nodiscard]] std::uint32_t soft_cap() const { return limits_.soft_cap; }
  [[nodiscard]] std::uint32_t recycle_bin() const { return limits_.recycle_bin; }

 private:
  Limits limits_;
};

}  // namespace volley::pool
