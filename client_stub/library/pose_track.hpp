// A player's last few poses, for interpolating between snapshots.
#pragma once

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/instant.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

/// Where a player is shown, and their aim.
struct Stance {
  Vec position;
  Angle aim;
};

class PoseTrack {
 public:
  /// Poses may be added in any order.
  void add(Tick tick, const wire::Pose& pose, const Definitions& game);
  void clear() { poses_.clear(); }

  /// Interpolates at `time`, or extrapolates briefly past the newest pose. The track must not be
  /// empty.
  [[nodiscard]] Stance at(Instant time, const Definitions& game) const;

 private:
  struct Stamped {
    Tick tick;
    wire::Pose pose;
  };

  std::vector<Stamped> poses_;  // Oldest first.
};

}  // namespace volley::client
