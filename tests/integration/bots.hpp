// Waits on the state of a volley-client's bots, as a real server shows it.
#pragma once

#include "tests/integration/running_server.hpp"

namespace volley::test {

/// Waits until that many sessions have fired. The server counts a session before its client has a
/// snapshot, and a bot that is stopped in between reports a failure. One that fires is past that.
[[nodiscard]] inline bool bots_play(const RunningServer& server, int count) {
  return eventually([&] {
    const boost::json::value stats = server.stats();
    int firing = 0;
    for (const auto& room : stats.at("rooms").as_array()) {
      for (const auto& session : room.at("sessions").as_array())
        firing += session.at_pointer("/pool/taken") != 0 ? 1 : 0;
    }
    return firing == count;
  });
}

}  // namespace volley::test
