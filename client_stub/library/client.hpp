// One connection to a room, with no socket and no clock: datagrams and time in, a replica out.
#pragma once

#include <memory>

#include "client_stub/library/ending.hpp"
#include "client_stub/library/local_player.hpp"
#include "client_stub/library/room_state.hpp"
#include "protocol/link/channel.hpp"
#include "protocol/wire/codec.hpp"

namespace volley::client {

/// Identifies a client across its automatic attempts to reconnect. See `Hello` in the schema.
struct Caller {
  std::uint64_t id = link::random_number();
  std::uint32_t attempt = 0;
  std::uint16_t oldest_version = wire::oldest_version;
  std::uint16_t newest_version = wire::version;
};

class Client {
 public:
  /// `sink` must outlive the client.
  Client(link::ConnectToken token, link::DatagramSink& sink, link::Time now, Caller caller = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  void receive(const link::Address& from, link::Bytes datagram, link::Time now);

  /// Advances the prediction, and sends what is due. Call it every frame, and at least 30 times a
  /// second.
  void update(link::Time now);

  /// The intent applies until it is set again. The client fills in `rewind_ticks`.
  void set_intent(const Intent& intent);

  /// Sends a message to the game's rules. Returns false, without sending, unless the client is
  /// playing, the name is a label, and the JSON is within `max_client_json_bytes`. The server
  /// disconnects a client that sends invalid JSON.
  [[nodiscard]] bool send(std::string_view name, std::string_view json);
  /// Turns the updates of `pool()` on or off. They cost a few hundred bytes a second.
  void watch_pool(bool on);
  /// Turns `hits()` on or off. Each costs 16 bytes. The `Caller` must have asked for wire
  /// version 2.
  void watch_hits(bool on);
  /// Gives a spectator the view of the player in that seat, or with `nullopt` the whole arena.
  void follow(std::optional<Seat> seat);

  /// Disconnects, and gives up the seat.
  void leave(link::Time now);
  /// Ends the connection without telling the server, which keeps the seat for a reconnection.
  void abandon() { note_ending(Ending::timed_out); }

  /// Null until the server has sent the game's definitions. Replaced at each `Event::Kind::level`.
  [[nodiscard]] const Replica* replica() const { return room_ ? &shown().replica : nullptr; }
  /// Null until the first snapshot. The local player provides the `Screen` and the `Prediction`.
  /// A spectator has one too, which is never alive.
  [[nodiscard]] const LocalPlayer* local_player() const {
    const std::optional<LocalPlayer>* own = room_ ? &shown().local_player : nullptr;
    return own != nullptr && own->has_value() ? &**own : nullptr;
  }
  [[nodiscard]] bool playing() const { return !ending_ && local_player() != nullptr; }
  [[nodiscard]] std::optional<Ending> ending() const { return ending_; }
  /// What the game's rules have said with a kick. Otherwise empty.
  [[nodiscard]] const std::string& farewell_reason() const { return farewell_reason_; }

  /// What happened, in order, between the last two calls of `update`.
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const ShotEvent> shot_events() const { return shot_events_; }
  [[nodiscard]] std::span<const HitReport> hits() const { return hits_; }
  [[nodiscard]] std::span<const Message> messages() const { return messages_; }

  [[nodiscard]] const RoomState::Values& values() const {
    return last_room_ ? last_values_ : room_state_.values();
  }
  /// The match's result as JSON, once the match has ended.
  [[nodiscard]] const std::optional<std::string>& result() const { return room_state_.result(); }
  [[nodiscard]] bool is_paused() const { return room_state_.is_paused(); }
  /// Set once the server is draining (shutting down): the notice that it gave the room.
  [[nodiscard]] std::optional<std::uint32_t> drain_seconds() const {
    return room_state_.drain_seconds();
  }
  [[nodiscard]] std::optional<PoolReading> pool() const { return room_state_.pool(); }

  [[nodiscard]] const link::Address& server() const { return link_.server(); }
  [[nodiscard]] link::Duration round_trip() const { return channel_.acks.round_trip(); }
  /// The fraction of this client's recent packets that were lost.
  [[nodiscard]] double loss() const { return channel_.acks.loss(); }
  [[nodiscard]] link::Time last_heard() const { return link_.last_heard(); }
  [[nodiscard]] std::uint64_t payload_bytes() const { return payload_bytes_; }
  [[nodiscard]] std::uint64_t payloads() const { return payloads_; }

 private:
  struct Room {
    Room(Definitions game, link::Sequence newest);

    Replica replica;
    wire::Codec codec;
    std::optional<LocalPlayer> local_player;
    link::Sequence welcome_sequence;  // Snapshots up to this sequence predate the room's Welcome.
  };

  [[nodiscard]] const Room& shown() const { return last_room_ ? *last_room_ : *room_; }

  [[nodiscard]] bool on_payload(link::Bytes payload, link::Time now);
  [[nodiscard]] bool on_snapshot(const fb::ServerPacket& packet, link::Sequence sequence,
                                 link::Time now);
  [[nodiscard]] bool on_message(const fb::ServerMessage& message, link::Time now);
  [[nodiscard]] bool on_welcome(const fb::Welcome& welcome);
  [[nodiscard]] bool on_event(const Event& event);
  [[nodiscard]] static LocalPlayer* local_player_of(const std::unique_ptr<Room>& room);
  template <class Body>
  [[nodiscard]] bool push(flatbuffers::Offset<Body> body);
  void send_packet(const link::Chunk& chunk, link::Time now);
  void end(Ending ending, link::Time now);
  void note_ending(Ending ending);

  link::Client link_;
  link::Channel channel_;
  std::unique_ptr<Room> room_;
  std::unique_ptr<Room> last_room_;  // The previous level, shown until `room_` has had a snapshot.
  RoomState::Values last_values_;    // The replicated values that go with `last_room_`.
  RoomState room_state_;
  std::optional<Ending> ending_;
  std::string farewell_reason_;
  Intent intent_;

  link::Time next_send_;
  std::vector<Event> arriving_events_;
  std::vector<Event> events_;
  std::vector<ShotEvent> shot_events_;
  std::vector<HitReport> hits_;
  std::vector<Message> arriving_messages_;
  std::vector<Message> messages_;
  std::size_t bytes_before_playing_ = 0;  // Of reliable messages.
  std::uint64_t payload_bytes_ = 0;
  std::uint64_t payloads_ = 0;
  wire::Snapshot snapshot_;
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace volley::client
