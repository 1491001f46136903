// A bot that hunts by what is on its screen.
#pragma once

#include "client_stub/library/session.hpp"
#include "protocol/hunting/strategy.hpp"

namespace volley::client {

class Hunter {
 public:
  explicit Hunter(std::uint32_t seed) : strategy_(seed) {}

  /// Sets the session's intent, and answers any `choose` message with a random option. Call before
  /// each `poll`.
  void play(Session& session);

 private:
  void look_around(const Replica& replica, const Screen& screen);

  hunting::Strategy strategy_;
  std::optional<Tick> last_decision_;
};

}  // namespace volley::client
