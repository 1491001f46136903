#include "server/replication/encoding/messages.hpp"

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"
#include "server/replication/encoding/welcome.hpp"

namespace volley::replication {
namespace {

template <class Body>
link::Bytes finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Body> body) {
  builder.Finish(
      fb::CreateServerMessage(builder, fb::ServerBodyTraits<Body>::enum_value, body.Union()));
  return wire::finished(builder);
}

}  // namespace

link::Bytes MessageWriter::welcome(const sim::Game& game, const content::NetworkSettings& network,
                                   std::string_view room, Seat seat) {
  builder_.Clear();
  return finish(builder_, write_welcome(builder_, game, network, room, seat));
}

link::Bytes MessageWriter::joined(Tick tick, Seat seat, std::string_view name, bool is_bot) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerJoined(builder_, tick.value, seat,
                                                 builder_.CreateString(name), is_bot));
}

link::Bytes MessageWriter::said(std::string_view name, std::string_view json) {
  builder_.Clear();
  const auto packed_name = builder_.CreateString(name);
  return finish(builder_,
                fb::CreateGameMessage(builder_, packed_name, builder_.CreateString(json)));
}

link::Bytes MessageWriter::value_set(std::string_view name, std::string_view json) {
  builder_.Clear();
  const auto packed_name = builder_.CreateString(name);
  return finish(builder_, fb::CreateValueSet(builder_, packed_name, builder_.CreateString(json)));
}

link::Bytes MessageWriter::paused(Tick tick) {
  builder_.Clear();
  return finish(builder_, fb::CreatePaused(builder_, tick.value));
}

link::Bytes MessageWriter::resumed() {
  builder_.Clear();
  return finish(builder_, fb::CreateResumed(builder_));
}

link::Bytes MessageWriter::match_ended(std::string_view result) {
  builder_.Clear();
  return finish(builder_, fb::CreateMatchEnded(builder_, builder_.CreateString(result)));
}

link::Bytes MessageWriter::draining(std::uint32_t seconds) {
  builder_.Clear();
  return finish(builder_, fb::CreateDraining(builder_, seconds));
}

link::Bytes MessageWriter::pool_reading(const sim::BulletPool& pool) {
  const pool::Stats& stats = pool.stats();
  const auto low_bits = [](std::uint64_t count) { return static_cast<std::uint32_t>(count); };
  builder_.Clear();
  return finish(builder_,
                fb::CreatePoolReading(builder_, pool.size(), low_bits(stats.parked),
                                      pool.caps().hard_cap(), pool.caps().soft_cap(),
                                      low_bits(stats.created), low_bits(stats.refused())));
}

link::Bytes MessageWriter::left(Tick tick, Seat seat) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerLeft(builder_, tick.value, seat));
}

link::Bytes MessageWriter::killed(Tick tick, const sim::PlayerKilled& kill) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerKilled(builder_, tick.value, kill.victim, kill.by.seat,
                                                 kill.by_enemy, kill.by.id.value, kill.by.kind,
                                                 kill.by.bullet, kill.by.damage));
}

}  // namespace volley::replication
