// The changes of course that a bullet has yet to make. Clients are told of them ahead, and make
// them in the same tick as the server.
#pragma once

#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/inline_list.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// What is nullopt stays as it is. Any change but a stop sets a bullet at rest going again.
struct CourseChange {
  Tick tick;
  /// At most one of these two is set. The point is on the arena's lattice.
  std::optional<Vec> toward;
  std::optional<Angle> angle;
  Angle turn_by;  // After those.
  /// As `drift_speed` rounds it. 0 puts the bullet at rest.
  std::optional<Fixed> speed;
  std::optional<TurnRate> turn;

  friend bool operator==(const CourseChange&, const CourseChange&) = default;
};

/// Where the bullet heads as it enters a phase whose heading is aimed.
struct Aim {
  Vec point;  // On the arena's lattice.
  std::uint8_t phase = 0;

  friend bool operator==(const Aim&, const Aim&) = default;
};

struct Plan {
  static constexpr std::size_t max_changes = 4;
  using Changes = InlineList<CourseChange, max_changes>;

  std::optional<Aim> aim;
  Changes changes;  // In the order of their ticks.

  friend bool operator==(const Plan& a, const Plan& b) {
    return a.aim == b.aim && std::ranges::equal(a.changes, b.changes);
  }
};

}  // namespace volley
