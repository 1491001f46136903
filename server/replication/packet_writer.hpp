// Writes the payloads that the server sends. A room's news is encoded once for all its clients.
#pragma once

#include <boost/container/static_vector.hpp>

#include "protocol/link/channel.hpp"
#include "protocol/link/packet.hpp"
#include "protocol/wire/draft.hpp"
#include "server/replication/stats.hpp"
#include "server/replication/subscriber.hpp"

namespace volley::replication {

/// The most datagrams that one client gets for one snapshot.
constexpr std::size_t max_snapshot_datagrams = 8;
/// The most of those that are news, which leaves the others for catching up.
constexpr std::size_t max_shared_datagrams = 6;

/// One serves all of a worker's rooms in turn. Each result lasts until the next call.
class PacketWriter {
 public:
  using Payloads = boost::container::static_vector<link::Bytes, max_snapshot_datagrams>;

  explicit PacketWriter(const sim::Game& game);

  /// Encodes the poses and the fresh facts. Both arguments must last through the `snapshot` calls.
  void compose(const sim::World& world, const Journal& journal);

  /// The composed snapshot for one client, with as much as fits of what that client is owed.
  [[nodiscard]] Payloads snapshot(Subscriber& subscriber, link::Channel& channel, link::Time now);

  /// For a client that is not in a world: acks, and the reliable stream or the reason for leaving.
  [[nodiscard]] link::Bytes plain(link::Channel& channel, fb::Farewell farewell, link::Time now);

  [[nodiscard]] const Stats& stats() const { return stats_; }

 private:
  struct Encoded {
    link::PayloadBuffer buffer{};
    std::span<std::uint8_t> payload;
    link::Span facts;
  };

  void encode(const wire::Draft& draft, Encoded& out);
  void close_shared(FactNumber end);
  bool add(wire::Draft& draft, const Record& record, bool is_fresh) const;
  void add_owed(Subscriber& subscriber, link::Channel& channel);

  wire::Codec codec_;
  const sim::World* world_ = nullptr;
  const Journal* journal_ = nullptr;
  flatbuffers::FlatBufferBuilder builder_;
  wire::Draft shared_draft_;  // After `compose`, the last shared datagram.
  wire::Draft own_draft_;
  std::size_t shared_count_ = 0;
  link::Span deferred_;  // Fresh facts that the shared datagrams had no room for.
  std::array<Encoded, max_shared_datagrams> shared_;
  std::array<Encoded, max_snapshot_datagrams> own_;
  Stats stats_;
};

}  // namespace volley::replication
