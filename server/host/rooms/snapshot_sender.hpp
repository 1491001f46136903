// Sends the snapshots of one world to a room's clients. A new level or a restart needs a new one.
#pragma once

#include <functional>

#include "server/host/rooms/seats.hpp"
#include "server/replication/encoding/packet_writer.hpp"
#include "server/replication/replicator.hpp"

namespace volley::host {

using SendPayload = std::function<void(link::ClientIndex, link::Bytes)>;

class SnapshotSender {
 public:
  /// The world and the settings must outlive the sender.
  SnapshotSender(const sim::World& world, const content::NetworkSettings& network)
      : world_(world),
        replicator_(world, network),
        codec_(replication::layout_of(world.game, network.tolerance)) {}

  /// For a client that starts to play, and so has none of the world yet.
  void subscribe(Seat seat, bool is_new_session) { replicator_.subscribe(seat, is_new_session); }
  /// Collects a step's events for the next snapshot. Call it after each step that was not paused.
  void note_events() { replicator_.note_events(); }

  /// Sends each playing client its snapshot, and closes those that are too far behind to catch up.
  /// Sets `deferrals` to the bullets that the clients' budgets have held back.
  void send(Seats& seats, replication::PacketWriter& writer, const SendPayload& send_payload,
            link::Time now, std::vector<sim::Deferral>& deferrals);

 private:
  const sim::World& world_;
  replication::Replicator replicator_;
  wire::Codec codec_;
};

}  // namespace volley::host
