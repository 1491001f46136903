#include "server/replication/encoding/welcome.hpp"

namespace volley::replication {
namespace {

// One table for each of the definitions.
template <class Definitions, class Write>
auto write_each(const Definitions& definitions, Write write) {
  std::vector<decltype(write(definitions.front()))> tables;
  tables.reserve(definitions.size());
  for (const auto& definition : definitions) tables.push_back(write(definition));
  return tables;
}

const char* unless_empty(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

auto write_bullet_kinds(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  const auto write_phase = [&](const Motion& motion) {
    return fb::CreatePhase(builder, static_cast<std::uint8_t>(motion.movement), motion.from_age,
                           motion.speed.raw, motion.radius.raw, motion.bounces,
                           motion.final_speed.raw, motion.period_ticks, motion.extent.raw,
                           motion.blade.raw, motion.turn.raw, motion.arc.raw,
                           static_cast<std::uint8_t>(motion.beam), motion.turn_by.raw,
                           motion.is_aimed, motion.keeps_speed);
  };
  return builder.CreateVector(write_each(game.bullets, [&](const sim::BulletKind& kind) {
    const auto phases = write_each(kind.ballistics.phases, write_phase);
    return fb::CreateBulletKindDirect(builder, kind.name.c_str(), kind.ballistics.lifetime_ticks,
                                      &phases, unless_empty(kind.data));
  }));
}

auto write_fields(flatbuffers::FlatBufferBuilder& builder, const sim::EntityKind& kind) {
  const auto fields = write_each(kind.fields, [&](const FieldDefinition& field) {
    const auto name = builder.CreateString(field.name);
    const auto choices = builder.CreateVectorOfStrings(field.choices);
    const std::string_view bytes = field.initial.bytes();
    const auto initial =
        builder.CreateVector(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    return fb::CreateFieldDefinition(builder, name, static_cast<std::uint8_t>(field.type), choices,
                                     initial, field.is_owners);
  });
  return fields.empty() ? 0 : builder.CreateVector(fields);
}

auto write_entity_kinds(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  return builder.CreateVector(write_each(game.non_player_kinds(), [&](const sim::EntityKind& kind) {
    const auto name = builder.CreateString(kind.name);
    const auto fields = write_fields(builder, kind);
    const auto data = kind.data.empty() ? 0 : builder.CreateString(kind.data);
    return fb::CreateEntityKind(builder, name, kind.preset == sim::Preset::pickup, kind.radius.raw,
                                kind.full_health, fields, data, kind.preset == sim::Preset::entity,
                                kind.half.x.raw, kind.half.y.raw, kind.blocks.bodies,
                                kind.blocks.bullets, kind.is_sensor, kind.is_picked_up,
                                kind.speed.raw, kind.allegiance.side);
  }));
}

fb::DashRules packed(const DashRules& dash) {
  return {dash.speed.raw, dash.ticks, dash.invulnerable_ticks, dash.cooldown_ticks};
}

auto write_classes(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  return builder.CreateVector(write_each(game.classes(), [&](const sim::EntityKind& kind) {
    const auto name = builder.CreateString(kind.name);
    const auto fields = write_fields(builder, kind);
    const auto data = kind.data.empty() ? 0 : builder.CreateString(kind.data);
    const fb::DashRules dash = packed(kind.player.dash);
    return fb::CreatePlayerClass(builder, name, kind.radius.raw, kind.full_health, kind.speed.raw,
                                 kind.player.acceleration.raw, kind.drag.kept, &dash, fields, data);
  }));
}

auto write_weapons(flatbuffers::FlatBufferBuilder& builder, const sim::Game& game) {
  return builder.CreateVector(write_each(game.weapons, [&](const Weapon& weapon) {
    const Pattern& pattern = weapon.pattern;
    const Handling& handling = weapon.handling;
    const bool is_usual = weapon.button == fire_button || weapon.button == alt_fire_button;
    return fb::CreateWeaponDirect(
        builder, weapon.name.c_str(), pattern.bullet, static_cast<std::uint8_t>(pattern.pellets),
        pattern.spread, pattern.jitter, pattern.spiral.raw, pattern.aimed, weapon.rate.shots,
        weapon.rate.ticks, static_cast<std::uint8_t>(is_usual ? weapon.button - 1 : 2),
        is_usual ? Buttons{} : weapon.button, handling.reload_button, handling.switch_button,
        handling.magazine, handling.reserve, handling.reload_ticks, handling.charge_ticks,
        handling.switch_ticks, handling.recoil.raw, weapon.retires_oldest,
        unless_empty(weapon.data), pattern.angle.raw, pattern.is_absolute,
        pattern.speed ? flatbuffers::Optional<std::int32_t>(pattern.speed->raw)
                      : flatbuffers::nullopt,
        pattern.speed_per_pellet.raw, pattern.speed_per_shot.raw,
        static_cast<std::uint8_t>(pattern.speed_shots));
  }));
}

auto write_walls(flatbuffers::FlatBufferBuilder& builder, std::span<const Box> walls) {
  return builder.CreateVectorOfStructs(write_each(walls, [](const Box& box) {
    return fb::Wall(box.low.x.raw, box.low.y.raw, box.high.x.raw, box.high.y.raw);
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

flatbuffers::Offset<fb::Welcome> write_welcome(flatbuffers::FlatBufferBuilder& builder,
                                               const sim::Game& game,
                                               const content::NetworkSettings& network,
                                               std::string_view room, Seat seat) {
  const auto bullet_kinds = write_bullet_kinds(builder, game);
  const auto entity_kinds = write_entity_kinds(builder, game);
  const auto weapons = write_weapons(builder, game);
  const auto classes = write_classes(builder, game);
  const auto walls = write_walls(builder, game.arena.walls());
  const auto low_walls = write_walls(builder, game.arena.low_walls());
  const auto buttons = builder.CreateVectorOfStrings(game.buttons);
  const auto teams = builder.CreateVectorOfStrings(game.teams);
  const auto game_name = builder.CreateString(game.name);
  const auto room_name = builder.CreateString(room);
  const auto level = builder.CreateString(game.level);

  fb::WelcomeBuilder welcome(builder);
  welcome.add_game(game_name);
  welcome.add_room(room_name);
  welcome.add_level(level);
  welcome.add_seat(seat);
  welcome.add_is_spectator(seat >= game.max_players);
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
  const fb::DashRules dash = packed(game.player_kind().player.dash);
  welcome.add_dash(&dash);
  welcome.add_classes(classes);
  welcome.add_low_walls(low_walls);
  welcome.add_buttons(buttons);
  welcome.add_hard_cap(game.session_pool.hard_cap);
  add_network_rules(welcome, game, network);
  return welcome.Finish();
}

}  // namespace volley::replication
