#include "client_stub/library/client.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::client {
namespace {

constexpr link::Duration send_interval =
    link::Duration(std::chrono::seconds(1)) / packets_per_second;
constexpr std::size_t max_queued_bytes = 64 << 10;
constexpr std::size_t max_message_bytes = 512 << 10;
// Callers keep what comes before the first snapshot. A server has far less to send by then.
constexpr std::size_t max_bytes_before_playing = 2 << 20;
// Leaves room in a packet for the intents at any tick rate.
constexpr std::size_t max_chunk_bytes = 900;

wire::GameLayout layout_of(const Definitions& game) {
  wire::GameLayout layout{.arena = game.arena,
                          .seats = game.seats,
                          .weapons = game.weapons.size(),
                          .classes = game.classes.size(),
                          .teams = game.teams.size(),
                          .player_speed = game.classes[0].gait.speed,
                          .tolerance = game.tolerance};
  for (const EntityKind& kind : game.entity_kinds)
    layout.entity_kinds.push_back({kind.speed, kind.full_health});
  for (const BulletKind& kind : game.bullet_kinds) layout.bullets.push_back(kind.ballistics);
  return layout;
}

}  // namespace

Client::Room::Room(Definitions game, link::Sequence newest)
    : replica(std::move(game)), codec(layout_of(replica.game())), welcome_sequence(newest) {}

LocalPlayer* Client::local_player_of(const std::unique_ptr<Room>& room) {
  std::optional<LocalPlayer>* local_player = room ? &room->local_player : nullptr;
  return local_player != nullptr && local_player->has_value() ? &**local_player : nullptr;
}

template <class Body>
bool Client::push(flatbuffers::Offset<Body> body) {
  builder_.Finish(
      fb::CreateClientMessage(builder_, fb::ClientBodyTraits<Body>::enum_value, body.Union()));
  return channel_.outgoing.push(wire::finished(builder_));
}

Client::Client(link::ConnectToken token, link::DatagramSink& sink, link::Time now, Caller caller)
    : link_(std::move(token), sink, now),
      channel_(max_queued_bytes, max_message_bytes),
      next_send_(now) {
  if (!push(fb::CreateHello(builder_, caller.oldest_version, caller.id, caller.attempt,
                            caller.newest_version)))
    end(Ending::too_slow, now);
  if (link_.protocol() != link::protocol_id) end(Ending::wrong_protocol, now);
}

void Client::receive(const link::Address& from, link::Bytes datagram, link::Time now) {
  if (ending_) return;
  link::PayloadBuffer buffer;
  const auto payload = link_.receive(from, datagram, now, buffer);
  if (!payload) return;
  payload_bytes_ += payload->size();
  ++payloads_;
  if (!on_payload(*payload, now)) end(Ending::protocol_error, now);
}

bool Client::on_payload(link::Bytes payload, link::Time now) {
  const auto* packet = wire::verified<fb::ServerPacket>(payload);
  if (packet == nullptr) return false;
  if (packet->farewell() != fb::Farewell::None) {
    const std::string reason = flatbuffers::GetString(packet->farewell_reason());
    if (link::is_label(reason, link::max_reason_bytes)) farewell_reason_ = reason;
    end(ending_of(packet->farewell()), now);
    return true;
  }

  const auto sequence = wire::receive(channel_, *packet, now);
  if (!sequence) return true;
  while (const auto bytes = channel_.incoming.pop()) {
    const auto* message = wire::verified<fb::ServerMessage>(*bytes);
    if (local_player() == nullptr) bytes_before_playing_ += bytes->size();
    if (message == nullptr || bytes_before_playing_ > max_bytes_before_playing ||
        !on_message(*message, now))
      return false;
  }
  return packet->frame() == nullptr || on_snapshot(*packet, *sequence, now);
}

bool Client::on_snapshot(const fb::ServerPacket& packet, link::Sequence sequence, link::Time now) {
  if (room_ && sequence <= room_->welcome_sequence) return true;
  if (!room_ || !room_->codec.unpack(packet, snapshot_)) return false;
  Replica& replica = room_->replica;
  // Predicted shots start where the player stands, and a trajectory must start inside.
  const auto is_inside = [&](Vec place) { return replica.game().arena.bounds().holds(place); };
  if (!std::ranges::all_of(snapshot_.poses, is_inside, &wire::Pose::position)) return false;
  now = room_state_.playing_time(now);
  replica.apply(snapshot_, sequence, channel_.acks.received());

  const auto found = std::ranges::find(snapshot_.poses, replica.game().own_seat, &wire::Pose::seat);
  const wire::Pose* pose = snapshot_.own && found != snapshot_.poses.end() ? &*found : nullptr;
  static constexpr wire::Pose no_pose;
  if (snapshot_.own && replica.game().is_spectator) {
    pose = &no_pose;
    snapshot_.own = wire::Own{};
  }
  if (LocalPlayer* local_player = local_player_of(room_)) {
    local_player->receive(snapshot_, pose, now);
  } else if (pose != nullptr && snapshot_.own) {
    room_->local_player.emplace(replica, snapshot_, *pose, *snapshot_.own, round_trip(), now)
        .history()
        .set(intent_);
    if (std::exchange(last_room_, nullptr))
      arriving_events_.push_back({Event::Kind::level, snapshot_.tick});
  }
  return true;
}

bool Client::on_welcome(const fb::Welcome& welcome) {
  auto game = read_welcome(welcome);
  if (!game) return false;
  if (LocalPlayer* local_player = local_player_of(room_)) {
    local_player->prediction().shots().refuse_all(ShotEvent::Kind::dead);
    last_room_ = std::move(room_);
    last_values_ = room_state_.values();
  }
  room_ = std::make_unique<Room>(std::move(*game), channel_.acks.received().newest());
  room_state_ = {};
  return true;
}

bool Client::on_message(const fb::ServerMessage& message, link::Time now) {
  if (const fb::Welcome* welcome = message.body_as_Welcome()) return on_welcome(*welcome);
  if (const fb::PlayerJoined* joined = message.body_as_PlayerJoined()) {
    const Event event{Event::Kind::joined, {joined->tick()}, joined->seat()};
    if (!room_ || !link::is_label(joined->name()->str()) || !on_event(event)) return false;
    room_->replica.set_occupant(event.seat, joined->name()->str(), event.tick, joined->is_bot());
  } else if (const fb::PlayerLeft* left = message.body_as_PlayerLeft()) {
    return on_event({Event::Kind::left, {left->tick()}, left->seat()});
  } else if (const fb::PlayerKilled* killed = message.body_as_PlayerKilled()) {
    return on_event({Event::Kind::killed,
                     {killed->tick()},
                     killed->victim(),
                     {{killed->by_id()},
                      killed->by_kind(),
                      killed->killer(),
                      killed->bullet(),
                      killed->damage()},
                     killed->by_enemy()});
  }
  return room_state_.take(message, now, arriving_messages_);
}

bool Client::on_event(const Event& event) {
  if (!room_ || event.seat >= room_->replica.game().seats || !room_->codec.is_possible(event.by))
    return false;
  arriving_events_.push_back(event);
  return true;
}

void Client::set_intent(const Intent& intent) {
  intent_ = intent;
  if (LocalPlayer* local_player = local_player_of(room_)) local_player->history().set(intent);
}

bool Client::send(std::string_view name, std::string_view json) {
  if (!playing() || !link::is_label(name) || json.size() > max_client_json_bytes) return false;
  builder_.Clear();
  const auto packed_name = builder_.CreateString(name);
  return push(fb::CreateGameMessage(builder_, packed_name, builder_.CreateString(json)));
}

void Client::watch_pool(bool on) {
  builder_.Clear();
  std::ignore = push(fb::CreateWatchPool(builder_, on));
}

void Client::watch_hits(bool on) {
  builder_.Clear();
  std::ignore = push(fb::CreateWatchHits(builder_, on));
}

void Client::follow(std::optional<Seat> seat) {
  builder_.Clear();
  std::ignore = push(fb::CreateFollow(builder_, seat));
}

void Client::update(link::Time now) {
  LocalPlayer* local_player = local_player_of(room_);
  if (!ending_) {
    if (local_player != nullptr) local_player->update(room_state_.playing_time(now));
    // A click in a menu must not fire when play goes on.
    if (local_player != nullptr && is_paused()) local_player->history().forget_presses();
    if (link_.state() == link::Client::State::connected && now >= next_send_) {
      next_send_ = std::max(next_send_, now - send_interval) + send_interval;
      channel_.settle();
      send_packet(channel_.outgoing.take_chunk(channel_.acks.next_sequence(), max_chunk_bytes),
                  now);
    }
    link_.update(now);
    if (link_.ended()) note_ending(ending_of(link_.state()));
  }

  events_.clear();
  events_.swap(arriving_events_);
  messages_.clear();
  messages_.swap(arriving_messages_);
  hits_.clear();
  if (local_player != nullptr) hits_.swap(room_->replica.new_hits());
  shot_events_.clear();
  if (local_player == nullptr) local_player = local_player_of(last_room_);
  if (local_player != nullptr) shot_events_.swap(local_player->prediction().shots().events());
}

// No acknowledgement can be waited for, so every message that lacks one is sent once more.
void Client::leave(link::Time now) {
  const bool can_send = !ending_ && link_.state() == link::Client::State::connected;
  channel_.settle();
  for (link::Chunk rest = channel_.outgoing.unacknowledged(); can_send && !rest.data.empty();) {
    const std::size_t size = std::min(rest.data.size(), max_chunk_bytes);
    send_packet({rest.offset, rest.data.first(size)}, now);
    channel_.settle();
    rest = {rest.offset + static_cast<std::uint32_t>(size), rest.data.subspan(size)};
  }
  end(Ending::left, now);
}

void Client::send_packet(const link::Chunk& chunk, link::Time now) {
  const fb::Acks acks = wire::pack(channel_.acks.send(now));
  std::array<fb::Intent, IntentHistory::max_in_a_packet> intents;
  std::size_t count = 0;
  Tick last_tick;
  LocalPlayer* local_player = local_player_of(room_);
  if (local_player != nullptr && !room_->replica.game().is_spectator) {
    for (const auto& entry : local_player->history().take_packet())
      intents[count++] = wire::Codec::pack(entry.intent);
    last_tick = local_player->history().last_tick();
  }

  builder_.Clear();
  const auto intent_vector = count == 0 ? 0 : builder_.CreateVectorOfStructs(intents.data(), count);
  const auto stream =
      chunk.data.empty() ? 0 : builder_.CreateVector(chunk.data.data(), chunk.data.size());
  builder_.Finish(fb::CreateClientPacket(builder_, &acks, intent_vector, last_tick.value, stream,
                                         chunk.offset));
  link_.send(wire::finished(builder_), now);
}

void Client::end(Ending ending, link::Time now) {
  if (!ending_) link_.disconnect(now);
  note_ending(ending);
}

void Client::note_ending(Ending ending) {
  if (!ending_) ending_ = ending;
  if (LocalPlayer* local_player = local_player_of(room_))
    local_player->prediction().shots().refuse_all(ShotEvent::Kind::disconnected);
}

}  // namespace volley::client
