// Every behaviour that a game file can name.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim {

struct BehaviourType {
  std::string_view name;
  /// A phase has at most one movement, and any number of the others.
  bool is_movement = false;
  std::shared_ptr<const Behaviour> (*make)(Parameters& read) = nullptr;
};

/// A phase's behaviours run in this order.
[[nodiscard]] std::span<const BehaviourType> behaviour_types();

}  // namespace volley::sim
