// The core of a client, with no socket and no clock: datagrams and time in, a replica out.
#pragma once

#include "client_stub/library/ending.hpp"
#include "client_stub/library/intent_history.hpp"
#include "client_stub/library/replica.hpp"
#include "protocol/link/channel.hpp"
#include "protocol/wire/codec.hpp"

namespace volley::fb {
struct ServerMessage;
}

namespace volley::client {

struct Event {
  enum class Kind : std::uint8_t { joined, left, killed };

  Kind kind = Kind::joined;
  Tick tick;
  Seat seat = 0;
  std::optional<Seat> killer;  // Nothing if it was an enemy, or the shooter had left.
  bool by_enemy = false;

  friend bool operator==(const Event&, const Event&) = default;
};

class Client {
 public:
  /// The sink must outlive it.
  Client(link::ConnectToken token, link::DatagramSink& sink, link::Time now);

  void receive(const link::Address& from, link::Bytes datagram, link::Time now);

  /// Sends what is due. Call it every frame, and at least 30 times a second.
  void update(link::Time now);

  /// Holds until it is set again.
  void set_intent(const Intent& intent) { intent_ = intent; }

  void leave(link::Time now) { end(Ending::left, now); }

  /// Null until the server has sent the game's definitions.
  [[nodiscard]] const Replica* replica() const { return room_ ? &room_->replica : nullptr; }
  [[nodiscard]] bool playing() const { return !ending_ && room_ && room_->replica.tick(); }
  [[nodiscard]] std::optional<Ending> ending() const { return ending_; }

  /// What happened, in order, between the last two calls of `update`.
  [[nodiscard]] std::span<const Event> events() const { return events_; }

  [[nodiscard]] const link::Address& server() const { return link_.server(); }
  [[nodiscard]] link::Duration round_trip() const { return channel_.acks.round_trip(); }
  [[nodiscard]] std::uint64_t payload_bytes() const { return payload_bytes_; }
  [[nodiscard]] std::uint64_t payloads() const { return payloads_; }

 private:
  struct Room {
    explicit Room(Definitions game);

    Replica replica;
    wire::Codec codec;
    link::Time newest_tick_arrived;
  };

  [[nodiscard]] bool on_payload(link::Bytes payload, link::Time now);
  [[nodiscard]] bool on_snapshot(const fb::ServerPacket& packet, link::Sequence sequence,
                                 link::Time now);
  [[nodiscard]] bool on_message(const fb::ServerMessage& message);
  [[nodiscard]] bool on_event(const Event& event);
  void stamp_intent(link::Time now);
  void send_packet(link::Time now);
  void end(Ending ending, link::Time now);

  link::Client link_;
  link::Channel channel_;
  std::optional<Room> room_;
  std::optional<Ending> ending_;
  Intent intent_;
  IntentHistory history_;
  link::Time next_send_;
  std::vector<Event> arriving_events_;
  std::vector<Event> events_;
  std::uint64_t payload_bytes_ = 0;
  std::uint64_t payloads_ = 0;
  wire::Snapshot snapshot_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace volley::client
