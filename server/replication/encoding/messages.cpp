#include "server/replication/encoding/messages.hpp"

#include <numeric>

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

// One table for each of the definitions.
template <class Definitions, class Write>
auto write_each(const Definitions& definitions, Write write) {
  std::vector<decltype(write(definitions.front()))> tables;
  tables.reserve(definitions.size());
  for (const auto& definition : definitions) tables.push_back(write(definition));
  return tables;
}

auto write_bullet_kinds(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  const auto write_phase = [&](const Motion& motion) {
    return fb::CreatePhase(builder, static_cast<std::uint8_t>(motion.movement), motion.from_age,
                           motion.speed.raw, motion.radius.raw, motion.bounces,
                           motion.final_speed.raw, motion.period_ticks, motion.extent.raw,
                           motion.blade.raw, motion.turn.raw, motion.arc.raw);
  };
  return builder.CreateVector(write_each(game.bullets, [&](const sim::BulletKind& kind) {
    const auto phases = write_each(kind.ballistics.phases, write_phase);
    return fb::CreateBulletKindDirect(builder, kind.name.c_str(), kind.ballistics.lifetime_ticks,
                                      &phases);
  }));
}

auto write_entity_kinds(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  return builder.CreateVector(write_each(game.non_player_kinds(), [&](const sim::EntityKind& kind) {
    return fb::CreateEntityKindDirect(builder, kind.name.c_str(),
                                      kind.preset == sim::Preset::pickup, kind.radius.raw,
                                      kind.full_health);
  }));
}

auto write_weapons(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  return builder.CreateVector(write_each(game.weapons, [&](const Weapon& weapon) {
    const Pattern& pattern = weapon.pattern;
    return fb::CreateWeaponDirect(
        builder, weapon.name.c_str(), pattern.bullet, static_cast<std::uint8_t>(pattern.pellets),
        pattern.spread, pattern.jitter, pattern.spiral.raw, pattern.aimed, weapon.rate.shots,
        weapon.rate.ticks, static_cast<std::uint8_t>(weapon.button));
  }));
}

void add_network_rules(fb::WelcomeBuilder& welcome, const sim::Game& game,
                       const content::NetworkSettings& network) {
  const auto rewind = static_cast<std::uint8_t>(game.rewind.max_ticks);
  welcome.add_view_width(network.view.value_or(Vec{}).x.raw);
  welcome.add_view_height(network.view.value_or(Vec{}).y.raw);
  welcome.add_max_enemy_rewind_ticks(rewind);
  welcome.add_max_player_rewind_ticks(game.rewind.includes_players ? rewind : 0);
  welcome.add_grace_ticks(network.grace_ticks);
}

}  // namespace

link::Bytes MessageWriter::welcome(const sim::Game& game, const content::NetworkSettings& network,
                                   std::string_view room, Seat seat) {
  builder_.Clear();
  const auto bullet_kinds = write_bullet_kinds(builder_, game);
  const auto entity_kinds = write_entity_kinds(builder_, game);
  const auto weapons = write_weapons(builder_, game);
  const auto walls =
      builder_.CreateVectorOfStructs(write_each(game.arena.walls(), [](const Box& box) {
        return fb::Wall(box.low.x.raw, box.low.y.raw, box.high.x.raw, box.high.y.raw);
      }));
  const auto teams = builder_.CreateVectorOfStrings(game.teams);
  const auto game_name = builder_.CreateString(game.name);
  const auto room_name = builder_.CreateString(room);
  const auto level = builder_.CreateString(game.level);

  fb::WelcomeBuilder welcome(builder_);
  welcome.add_game(game_name);
  welcome.add_room(room_name);
  welcome.add_level(level);
  welcome.add_seat(seat);
  welcome.add_seats(static_cast<std::uint8_t>(game.max_players));
  welcome.add_tick_rate(static_cast<std::uint16_t>(game.tick_rate));
  welcome.add_snapshot_rate(static_cast<std::uint16_t>(network.snapshot_rate));
  welcome.add_arena_width(game.arena.size().x.raw);
  welcome.add_arena_height(game.arena.size().y.raw);
  welcome.add_player_radius(game.player_kind().radius.raw);
  welcome.add_player_speed(game.player_kind().speed.raw);
  welcome.add_player_health(game.player_kind().full_health);
  welcome.add_bullet_kinds(bullet_kinds);
  welcome.add_entity_kinds(entity_kinds);
  welcome.add_walls(walls);
  welcome.add_teams(teams);
  welcome.add_friendly_fire(game.friendly_fire);
  welcome.add_tolerance(network.tolerance.raw);
  welcome.add_weapons(weapons);
  const DashRules& dash = game.player.dash;
  const fb::DashRules packed_dash(dash.speed.raw, dash.ticks, dash.invulnerable_ticks,
                                  dash.cooldown_ticks);
  welcome.add_dash(&packed_dash);
  add_network_rules(welcome, game, network);
  return finish(builder_, welcome.Finish());
}

link::Bytes MessageWriter::joined(Tick tick, Seat seat, std::string_view name) {
  builder_.Clear();
  return finish(builder_,
                fb::CreatePlayerJoined(builder_, tick.value, seat, builder_.CreateString(name)));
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
  return finish(builder_, fb::CreatePoolReading(
                              builder_, pool.size(), low_bits(stats.parked), pool.caps().hard_cap(),
                              pool.caps().soft_cap(), low_bits(stats.created),
                              low_bits(std::reduce(stats.refusals.begin(), stats.refusals.end()))));
}

link::Bytes MessageWriter::left(Tick tick, Seat seat) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerLeft(builder_, tick.value, seat));
}

link::Bytes MessageWriter::killed(Tick tick, const sim::PlayerKilled& kill) {
  builder_.Clear();
  return finish(builder_, fb::CreatePlayerKilled(builder_, tick.value, kill.victim, kill.killer,
                                                 kill.by_enemy));
}

}  // namespace volley::replication
