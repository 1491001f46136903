// Hashes simulated state. It finds a struct's fields by reflection, so a new field is hashed
// without being listed, and one of a type that it cannot hash does not compile.
#pragma once

#include <optional>
#include <ranges>

#include <boost/pfr/core.hpp>

#include "protocol/motion/mix.hpp"
#include "protocol/motion/trajectory.hpp"
#include "server/pool/slot_table.hpp"

namespace volley::sim {

/// State that the first release lacked counts only once it is set, so that its games keep their
/// hashes.
template <class Value>
constexpr bool is_hashed_only_if_set = false;
template <>
inline constexpr bool is_hashed_only_if_set<LaunchSpeed> = true;
template <>
inline constexpr bool is_hashed_only_if_set<SpeedSpan> = true;
template <>
inline constexpr bool is_hashed_only_if_set<TurnRate> = true;

class Hasher {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  [[nodiscard]] std::uint64_t result() const { return mix(hash_); }

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (is_hashed_only_if_set<Value>) {
      if (value == Value{}) return;
    }
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      hash_ = mix(hash_ + 1) ^ static_cast<std::uint64_t>(value);
    } else if constexpr (requires { value.add_to(*this); }) {
      value.add_to(*this);
    } else if constexpr (std::ranges::range<Value>) {
      add(std::ranges::size(value));
      for (const auto& item : value) add(item);
    } else {
      static_assert(std::is_aggregate_v<Value>, "give this type a member add_to(Hasher&)");
      boost::pfr::for_each_field(value, [this](const auto& field) { this->add(field); });
    }
  }

  template <class Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  // The generation names the life. The slot is left out, since it depends on the pool's warmth.
  void add_one(pool::Handle handle) { add(handle.generation); }

  std::uint64_t hash_ = 0;
};

}  // namespace volley::sim
