// How long a record goes on saying that its subject has teleported.
#pragma once

#include <algorithm>
#include <optional>

#include "protocol/motion/serial.hpp"

namespace volley::replication {

/// The last teleport of one player or entity. Each record for a while after it repeats it, so that
/// a client that lost the first still knows not to interpolate.
class LastTeleport {
 public:
  void note(Tick tick) { tick_ = tick; }

  /// Returns the ticks since it, or nullopt if it was more than `most` ago, or never.
  [[nodiscard]] std::optional<std::uint8_t> age_at(Tick now, std::int32_t most) const {
    if (!tick_ || now - *tick_ > std::min(most, std::int32_t{UINT8_MAX})) return std::nullopt;
    return static_cast<std::uint8_t>(std::max(now - *tick_, 0));
  }

 private:
  std::optional<Tick> tick_;
};

}  // namespace volley::replication
