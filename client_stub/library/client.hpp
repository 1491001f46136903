// One connection to a room, with no socket and no clock: datagrams and time in, a replica out.
#pragma once

#include "client_stub/library/ending.hpp"
#include "client_stub/library/pilot.hpp"
#include "protocol/link/channel.hpp"
#include "protocol/wire/codec.hpp"

namespace volley::fb {
struct ServerMessage;
}

namespace volley::client {

/// Marks a connection as a client's own try at regaining its seat. See `Hello` in the schema.
struct Caller {
  std::uint64_t id = link::random_number();
  std::uint32_t attempt = 0;
};

class Client {
 public:
  /// The sink must outlive it.
  Client(link::ConnectToken token, link::DatagramSink& sink, link::Time now, Caller caller = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  void receive(const link::Address& from, link::Bytes datagram, link::Time now);

  /// Moves the prediction on, and sends what is due. Call it every frame, and at least 30 times a
  /// second.
  void update(link::Time now);

  /// Holds until it is set again. The client fills in the rewind.
  void set_intent(const Intent& intent);

  /// Gives up the seat.
  void leave(link::Time now) { end(Ending::left, now); }
  /// Ends the connection without a word, so that the seat is kept for another.
  void abandon() { note_ending(Ending::timed_out); }

  /// Null until the server has sent the game's definitions.
  [[nodiscard]] const Replica* replica() const { return room_ ? &room_->replica : nullptr; }
  /// Null until the first snapshot. It has the `Screen` and the `Prediction`.
  [[nodiscard]] const Pilot* pilot() const {
    return room_ && room_->pilot ? &*room_->pilot : nullptr;
  }
  [[nodiscard]] bool playing() const { return !ending_ && pilot() != nullptr; }
  [[nodiscard]] std::optional<Ending> ending() const { return ending_; }

  /// What happened, in order, between the last two calls of `update`.
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const ShotEvent> shot_events() const { return shot_events_; }

  [[nodiscard]] const link::Address& server() const { return link_.server(); }
  [[nodiscard]] link::Duration round_trip() const { return channel_.acks.round_trip(); }
  /// The share of its own packets that were lost of late.
  [[nodiscard]] double loss() const { return channel_.acks.loss(); }
  [[nodiscard]] link::Time last_heard() const { return link_.last_heard(); }
  [[nodiscard]] std::uint64_t payload_bytes() const { return payload_bytes_; }
  [[nodiscard]] std::uint64_t payloads() const { return payloads_; }

 private:
  struct Room {
    explicit Room(Definitions game);

    Replica replica;
    wire::Codec codec;
    std::optional<Pilot> pilot;
  };

  [[nodiscard]] bool on_payload(link::Bytes payload, link::Time now);
  [[nodiscard]] bool on_snapshot(const fb::ServerPacket& packet, link::Sequence sequence,
                                 link::Time now);
  [[nodiscard]] bool on_message(const fb::ServerMessage& message);
  [[nodiscard]] bool on_event(const Event& event);
  [[nodiscard]] Pilot* own_pilot() { return room_ && room_->pilot ? &*room_->pilot : nullptr; }
  void send_packet(link::Time now);
  void end(Ending ending, link::Time now);
  void note_ending(Ending ending);

  link::Client link_;
  link::Channel channel_;
  std::optional<Room> room_;
  std::optional<Ending> ending_;
  Intent intent_;

  link::Time next_send_;
  std::vector<Event> arriving_events_;
  std::vector<Event> events_;
  std::vector<ShotEvent> shot_events_;
  std::uint64_t payload_bytes_ = 0;
  std::uint64_t payloads_ = 0;
  wire::Snapshot snapshot_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace volley::client
