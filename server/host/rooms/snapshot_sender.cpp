#include "server/host/rooms/snapshot_sender.hpp"

namespace volley::host {

void SnapshotSender::send(Seats& seats, replication::PacketWriter& writer,
                          const SendPayload& send_payload, link::Time now,
                          std::vector<sim::Deferral>& deferrals) {
  const auto can_follow = [this](const Peer& peer) {
    return peer.version >= 2 || !replicator_.needs_compact_form();
  };
  seats.for_each_playing([&](Session& session, Peer& peer, Peer::Play& play) {
    if (!can_follow(peer)) {
      peer.close(fb::Farewell::WrongVersion);
      return;
    }
    play.subscriber.form = peer.version >= 2 ? wire::Form::compact : wire::Form::plain;
    play.subscriber.watches_hits = peer.watches_hits;
    if (session.is_spectator) play.subscriber.focus = peer.followed;
    replicator_.settle(play.subscriber, peer.channel);
  });
  replicator_.build_send_list(writer.send_list());
  writer.compose(world_, codec_);
  seats.for_each_playing([&](Session& session, Peer& peer, Peer::Play& play) {
    if (!can_follow(peer)) return;
    for (const link::Bytes payload :
         writer.snapshot(play.subscriber, peer.channel, play.intents.take_report(), now)) {
      send_payload(peer.client, payload);
      session.link.sent_bytes += payload.size();
    }
    session.link.deferred_records += std::exchange(play.subscriber.deferred_records, 0);
    if (replicator_.left_behind()[peer.seat]) peer.close(fb::Farewell::TooSlow);
  });
  replicator_.close(writer.send_list(), deferrals);
}

}  // namespace volley::host
