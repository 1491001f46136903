// A real room on a clock of its own, which runs as fast as it is ticked.
#pragma once

#include "server/host/rooms/room.hpp"

namespace volley::offline {

class LocalRoom {
 public:
  LocalRoom(std::string name, host::RoomSetup setup);

  void tick();
  [[nodiscard]] link::Time now() const { return now_; }
  [[nodiscard]] sim::SessionId new_session_id() { return ++last_session_; }

  host::Room room;

 private:
  [[nodiscard]] host::RoomSetup with_session_ids(host::RoomSetup setup);

  sim::SessionId last_session_ = 0;
  link::Time now_;
};

}  // namespace volley::offline
