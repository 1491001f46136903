// Writes the payloads that the server sends. Clients that lack the same share one encoding.
#pragma once

#include <boost/container/static_vector.hpp>

#include "protocol/link/channel.hpp"
#include "protocol/wire/packet_builder.hpp"
#include "server/replication/delivery/prioritizer.hpp"
#include "server/replication/delivery/subscriber.hpp"
#include "server/replication/stats.hpp"

namespace volley::replication {

[[nodiscard]] wire::GameLayout layout_of(const sim::Game& game, Fixed tolerance);

/// One writer serves all of a worker's rooms in turn. Each result lasts until the next call.
class PacketWriter {
 public:
  static constexpr std::size_t max_datagrams = content::NetworkSettings::max_snapshot_datagrams;
  /// A snapshot may end with that many more, which hold only reliable messages.
  static constexpr std::size_t max_message_datagrams = 4;
  using Payloads =
      boost::container::static_vector<link::Bytes, max_datagrams + max_message_datagrams>;

  PacketWriter() : builder_(2 * link::max_payload_size) {}

  /// The list that a room's `Replicator` fills before `compose`, and reads back afterwards.
  [[nodiscard]] SendList& send_list() { return send_list_; }

  /// Makes the encoding that the up-to-date clients share. The world and the codec must last until
  /// the room's last `snapshot`.
  void compose(const sim::World& world, const wire::Codec& codec);
  /// Returns one client's snapshot, with as much of what it lacks as its budget allows.
  [[nodiscard]] Payloads snapshot(Subscriber& subscriber, link::Channel& channel,
                                  std::optional<wire::InputReport> input, link::Time now);

  /// For a client that is not in a world: acks, and the reliable stream or the farewell and its
  /// reason.
  [[nodiscard]] link::Bytes plain(link::Channel& channel, fb::Farewell farewell, link::Time now,
                                  std::string_view reason = {});

  [[nodiscard]] const Stats& stats() const { return stats_; }

 private:
  struct Datagram {
    link::PayloadBuffer buffer{};
    std::span<std::uint8_t> payload;
    link::Span items;
  };

  struct Encoding {
    std::array<Datagram, max_datagrams> datagrams;
    std::size_t count = 0;
    std::size_t bytes = 0;
    std::size_t items = 0;  // How many of the chosen items fitted.
  };

  /// Call before the first of a room's clients gets an encoding of its own.
  void prepare_for_clients();
  /// Returns whether the encoding holds all that the client lacks.
  bool encode_for_client(Subscriber& subscriber, link::Channel& channel, const wire::Own& own,
                         std::size_t allowance);
  /// Adds the chosen items to the packet that has been begun, and to more as each fills. The
  /// size of compact records is only estimated beforehand, so those stop at the allowance.
  void encode(Encoding& out, std::size_t allowance);
  void close_datagram(Encoding& out, link::Span items);
  void add_message_datagrams(Budget& budget, link::Channel& channel, link::Time now,
                             Payloads& payloads);
  void note_left_out(Subscriber& subscriber);

  const wire::Codec* codec_ = nullptr;
  const sim::World* world_ = nullptr;
  SendList send_list_;
  bool is_prepared_ = false;
  std::array<Prioritizer::Index, max_seats> pose_indices_{};  // By seat: its pose among the items.
  LackedItems lacked_;
  Prioritizer prioritizer_;
  std::vector<Prioritizer::Index> chosen_;
  flatbuffers::FlatBufferBuilder builder_;
  wire::PacketBuilder packet_;
  Encoding shared_;
  Encoding per_client_;

  std::array<link::PayloadBuffer, max_message_datagrams> message_datagrams_{};
  Stats stats_;
};

}  // namespace volley::replication
