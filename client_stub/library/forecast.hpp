// Where a bullet will be once it has met the blockers, before the server has said so.
//
// The server reports each such meeting as a death or a revision. So nothing is kept of a forecast,
// and a bullet flies on as soon as its blocker is known to be gone.
#pragma once

#include "client_stub/library/replica.hpp"

namespace volley::client {

class Forecast {
 public:
  /// Both must outlive it.
  Forecast(const Replica& replica, const Obstacles& obstacles);

  /// Like `Flight::at`.
  [[nodiscard]] std::optional<Bullet> at(const Flight& flight, Instant time, LifeId id) const;

 private:
  /// Returns the blocker that ends the move which begins at `tick`, or `nullopt`.
  [[nodiscard]] std::optional<Obstruction> blocker_of(const Flight& flight, const Bullet& bullet,
                                                      Tick tick) const;

  const Replica& replica_;
  const Obstacles& obstacles_;
  Tick settled_;  // The server has reported every meeting up to this tick.
};

}  // namespace volley::client
