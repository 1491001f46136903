#include "server/offline/metered_client.hpp"

#include "protocol/wire/packets.hpp"

namespace volley::offline {

MeteredClient::MeteredClient(LocalRoom& local, const std::string& name, const std::string& profile)
    : local_(local), peer_(0, local.now()) {
  peer_.version = wire::version;
  peer_.watches_hits = true;
  host::Room& room = local.room;
  room.seat(peer_, {.name = name, .player = name}, local.new_session_id(), profile);
  room.on_hello(peer_, peer_.seat, {});
  load_level();
  room.bots().drive(peer_.seat);
}

MeteredClient::~MeteredClient() {
  if (peer_.room != nullptr) peer_.room->unseat(peer_, "done");
}

void MeteredClient::acknowledge_all() {
  const auto newest = static_cast<std::uint16_t>(peer_.channel.acks.next_sequence() - 1);
  peer_.channel.receive({sequence_++, newest, UINT32_MAX}, {}, local_.now());
}

void MeteredClient::load_level() {
  for (peer_.channel.settle(); !peer_.channel.outgoing.all_delivered(); peer_.channel.settle()) {
    std::ignore = writer_->plain(peer_.channel, fb::Farewell::None, local_.now());
    acknowledge_all();
  }
  local_.room.start_playing(peer_);
}

std::size_t MeteredClient::receive() {
  host::Room& room = local_.room;
  if (room.is_over()) return 0;
  // After a change of level, its first snapshot must wait for a tick of the new world.
  if (!peer_.play) {
    load_level();
    return 0;
  }
  snapshot_credit_ += room.game().network.snapshot_rate;
  if (snapshot_credit_ < room.game().tick_rate) return 0;
  snapshot_credit_ -= room.game().tick_rate;
  std::size_t bytes = 0;
  room.send_snapshots(
      *writer_,
      [&bytes](link::ClientIndex /*client*/, link::Bytes payload) { bytes += payload.size(); },
      local_.now());
  acknowledge_all();
  return bytes;
}

}  // namespace volley::offline
