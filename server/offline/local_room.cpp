#include "server/offline/local_room.hpp"

namespace volley::offline {

LocalRoom::LocalRoom(std::string name, host::RoomSetup setup)
    : room(std::move(name), with_session_ids(std::move(setup))) {
  room.confirm();
}

host::RoomSetup LocalRoom::with_session_ids(host::RoomSetup setup) {
  setup.new_session_id = [this] { return new_session_id(); };
  return setup;
}

void LocalRoom::tick() {
  now_ += link::Duration(std::chrono::seconds(1)) / room.game().tick_rate;
  room.tick(now_);
}

}  // namespace volley::offline
