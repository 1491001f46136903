#include "server/replication/messages.hpp"

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::replication {
namespace {

template <class Body>
link::Bytes finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Body> body) {
  builder.Finish(
      fb::CreateServerMessage(builder, fb::ServerBodyTraits<Body>::enum_value, body.Union()));
  return wire::finished(builder);
}

}  // namespace

link::Bytes MessageWriter::welcome(const sim::Game& game, std::string_view room, Seat seat) {
  builder_.Clear();
  std::vector<flatbuffers::Offset<fb::BulletKind>> kinds;
  kinds.reserve(game.bullets.size());
  for (const sim::BulletKind& kind : game.bullets) {
    kinds.push_back(fb::CreateBulletKindDirect(builder_, kind.name.c_str(),
                                               kind.ballistics.speed.raw,
                                               kind.ballistics.lifetime_ticks, kind.radius.raw));
  }
  const auto bullet_kinds = builder_.CreateVector(kinds);
  const auto game_name = builder_.CreateString(game.name);
  const auto room_name = builder_.CreateString(room);

  fb::WelcomeBuilder welcome(builder_);
  welcome.add_game(game_name);
  welcome.add_room(room_name);
  welcome.add_seat(seat);
  welcome.add_seats(static_cast<std::uint8_t>(game.max_players));
  welcome.add_tick_rate(static_cast<std::uint16_t>(game.tick_rate));
  welcome.add_snapshot_rate(static_cast<std::uint16_t>(game.snapshot_rate));
  welcome.add_arena_width(game.arena.size().x.raw);
  welcome.add_arena_height(game.arena.size().y.raw);
  welcome.add_player_radius(game.player.build.radius.raw);
  welcome.add_player_speed(game.player.build.speed.raw);
  welcome.add_player_health(game.player.health);
  welcome.add_bullet_kinds(bullet_kinds);
  return finish(builder_, welcome.Finish());
}

link::Bytes MessageWriter::joined(Tick tick, Seat seat, std::string_view name) {
  builder_.Clear();
  return finish(builder_,
                fb::CreatePlayerJoined(builder_, tick.value, seat, builder_.CreateString(name)));
}

link::Bytes MessageWriter::left(Tick tick, Seat seat) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerLeft(builder_, tick.value, seat));
}

link::Bytes MessageWriter::killed(Tick tick, const sim::PlayerKilled& kill) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerKilled(builder_, tick.value, kill.victim, kill.killer));
}

}  // namespace volley::replication
