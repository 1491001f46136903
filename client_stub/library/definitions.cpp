#include "client_stub/library/definitions.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::client {
namespace {

bool within(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

// For a vector that may be absent.
template <class List, class Visit>
void for_each_in(const List* list, Visit visit) {
  if (list != nullptr) std::for_each(list->begin(), list->end(), visit);
}

bool is_radius(Fixed length) { return within(length.raw, 0, max_radius.raw); }

bool is_possible(const Motion& motion) {
  return motion.movement <= Movement::curve &&
         within(motion.turn.raw, -TurnRate::most, TurnRate::most) &&
         motion.beam <= Beam::through_targets && within(motion.speed.raw, 0, max_speed.raw) &&
         within(motion.final_speed.raw, 0, max_speed.raw) && is_radius(motion.radius) &&
         is_radius(motion.extent) && is_radius(motion.blade) &&
         within(motion.period_ticks, 1, max_lifetime_ticks);
}

bool is_possible(const BulletKind& kind) {
  const auto& [phases, lifetime_ticks] = kind.ballistics;
  return within(lifetime_ticks, 1, max_lifetime_ticks) && !phases.empty() &&
         phases.front().from_age == 0 && phases.back().from_age < lifetime_ticks &&
         std::ranges::adjacent_find(phases, std::greater_equal(), &Motion::from_age) ==
             phases.end() &&
         std::ranges::all_of(phases, [](const Motion& motion) { return is_possible(motion); });
}

bool is_possible(const Weapon& weapon, const Definitions& game) {
  return weapon.pattern.bullet < game.bullet_kinds.size() && weapon.pattern.speed_shots > 0 &&
         within(weapon.pattern.spread.value_or(0), 0, Angle::full_turn) &&
         within(weapon.handling.recoil.raw, 0, max_speed.raw) &&
         within(weapon.rate.ticks, 1, FireRate::max_shots) &&
         within(weapon.rate.shots, 0, FireRate::max_shots);
}

bool is_possible(const PlayerClass& one, const Arena& arena) {
  const Vec size = arena.size();
  const auto& [speed, acceleration, drag, dash] = one.gait;
  return within(one.radius.raw, 1, std::min({max_radius, size.x / 2, size.y / 2}).raw) &&
         within(speed.raw, 0, max_speed.raw) && within(acceleration.raw, 0, max_speed.raw) &&
         within(drag.kept, 0, Drag::none) && within(dash.speed.raw, 0, max_speed.raw) &&
         std::min({dash.ticks, dash.invulnerable_ticks, dash.cooldown_ticks}) >= 0;
}

bool is_possible(const Definitions& game) {
  return within(game.seats, 1, max_seats) && is_players(game.own_seat) &&
         game.is_spectator == (game.own_seat >= game.seats) &&
         within(game.tick_rate, min_tick_rate, max_tick_rate) &&
         within(game.snapshot_rate, 1, game.tick_rate) && !game.classes.empty() &&
         std::ranges::all_of(
             game.classes, [&](const PlayerClass& one) { return is_possible(one, game.arena); }) &&
         std::ranges::all_of(game.weapons,
                             [&](const Weapon& weapon) { return is_possible(weapon, game); }) &&
         std::ranges::all_of(game.entity_kinds,
                             [](const EntityKind& kind) {
                               return is_radius(kind.radius) && is_radius(kind.half.x) &&
                                      is_radius(kind.half.y);
                             }) &&
         !game.bullet_kinds.empty() &&
         std::ranges::all_of(game.bullet_kinds, [](const auto& kind) { return is_possible(kind); });
}

// Checked before anything is copied, since many entries may point at one long name or list.
bool is_of_possible_size(const fb::Welcome& welcome) {
  const auto is_name = [](const flatbuffers::String* name) {
    return name == nullptr || link::is_label(name->string_view());
  };
  const auto has_up_to = [](std::size_t most, const auto* list, auto is_good) {
    return list == nullptr ||
           (list->size() <= most && std::all_of(list->begin(), list->end(), is_good));
  };
  std::size_t choices = 0;
  const auto is_field = [&](const fb::FieldDefinition* field) {
    constexpr std::size_t max_choices_in_all = 8192;
    choices += flatbuffers::VectorLength(field->choices());
    return is_name(field->name()) &&
           field->type() <= static_cast<int>(FieldDefinition::Type::text) &&
           flatbuffers::VectorLength(field->initial()) <= FieldValue::max_bytes &&
           choices <= max_choices_in_all && has_up_to(max_field_choices, field->choices(), is_name);
  };
  const auto is_kind = [&](const auto* kind) {
    return is_name(kind->name()) &&
           flatbuffers::GetStringView(kind->data()).size() <= max_kind_data_bytes;
  };
  const auto is_bullet = [&](const fb::BulletKind* kind) {
    return is_kind(kind) && kind->phases()->size() <= max_phases;
  };
  const auto is_body = [&](const auto* kind) {
    return is_kind(kind) && has_up_to(max_fields, kind->fields(), is_field);
  };
  return is_name(welcome.game()) && is_name(welcome.room()) && is_name(welcome.level()) &&
         has_up_to(max_bullet_kinds, welcome.bullet_kinds(), is_bullet) &&
         has_up_to(max_entity_kinds, welcome.entity_kinds(), is_body) &&
         has_up_to(max_classes, welcome.classes(), is_body) &&
         has_up_to(max_weapons, welcome.weapons(), is_kind) &&
         has_up_to(max_teams, welcome.teams(), is_name) &&
         has_up_to(max_buttons, welcome.buttons(), is_name) &&
         std::max(wire::items(welcome.walls()).size(), wire::items(welcome.low_walls()).size()) <=
             Walls::max_boxes;
}

std::optional<Arena> read_arena(const fb::Welcome& welcome) {
  constexpr std::int32_t max_side = Fixed::units(Arena::max_side_units).raw;
  if (!within(welcome.arena_width(), 1, max_side) || !within(welcome.arena_height(), 1, max_side)) {
    return std::nullopt;
  }
  const auto boxes_of = [](const auto* walls) {
    std::vector<Box> boxes;
    for (const fb::Wall& wall : wire::items(walls))
      boxes.push_back({{{wall.left()}, {wall.top()}}, {{wall.right()}, {wall.bottom()}}});
    return boxes;
  };
  return Arena({{welcome.arena_width()}, {welcome.arena_height()}}, boxes_of(welcome.walls()),
               boxes_of(welcome.low_walls()));
}

BulletKind read_bullet_kind(const fb::BulletKind& kind) {
  std::vector<Motion> phases;
  for (const fb::Phase* phase : *kind.phases()) {
    phases.push_back({.movement = static_cast<Movement>(phase->movement()),
                      .from_age = phase->from_age(),
                      .speed = {phase->speed()},
                      .radius = {phase->radius()},
                      .bounces = phase->bounces(),
                      .final_speed = {phase->final_speed()},
                      .period_ticks = phase->period_ticks(),
                      .extent = {phase->extent()},
                      .blade = {phase->blade()},
                      .turn = {phase->turn()},
                      .arc = {phase->arc()},
                      .beam = static_cast<Beam>(phase->beam()),
                      .turn_by = {phase->turn_by()},
                      .is_aimed = phase->is_aimed(),
                      .keeps_speed = phase->keeps_speed()});
  }
  return {.name = kind.name()->str(),
          .ballistics = {std::move(phases), kind.lifetime_ticks()},
          .data = flatbuffers::GetString(kind.data())};
}

template <class Kind>
std::vector<FieldDefinition> read_fields(const Kind& kind) {
  std::vector<FieldDefinition> fields;
  for_each_in(kind.fields(), [&](const fb::FieldDefinition* told) {
    FieldDefinition& field = fields.emplace_back(
        FieldDefinition{.name = told->name()->str(),
                        .type = static_cast<FieldDefinition::Type>(told->type()),
                        .is_owners = told->is_owners()});
    for_each_in(told->choices(),
                [&](const flatbuffers::String* choice) { field.choices.push_back(choice->str()); });
    if (const auto* bytes = told->initial())
      field.initial = FieldValue(std::string(bytes->begin(), bytes->end()));
  });
  return fields;
}

EntityKind read_entity_kind(const fb::EntityKind& kind) {
  EntityKind read{.name = kind.name()->str(),
                  .radius = {kind.radius()},
                  .half = {{kind.half_width()}, {kind.half_height()}},
                  .full_health = kind.health(),
                  .speed = {kind.speed()},
                  .side = kind.side(),
                  .blocks = {kind.blocks_bodies(), kind.blocks_bullets()},
                  .is_sensor = kind.is_sensor(),
                  .is_picked_up = kind.is_picked_up(),
                  .fields = read_fields(kind),
                  .data = flatbuffers::GetString(kind.data())};
  if (kind.is_pickup()) read.category = EntityKind::Category::pickup;
  if (kind.is_other()) read.category = EntityKind::Category::other;
  return read;
}

DashRules read_dash(const fb::DashRules& dash) {
  return {{dash.speed()}, dash.ticks(), dash.invulnerable_ticks(), dash.cooldown_ticks()};
}

std::vector<PlayerClass> read_classes(const fb::Welcome& welcome) {
  if (welcome.classes() == nullptr)
    return {{"player",
             {welcome.player_radius()},
             welcome.player_health(),
             {.speed = {welcome.player_speed()}, .dash = read_dash(*welcome.dash())}}};
  std::vector<PlayerClass> classes;
  for (const fb::PlayerClass* one : *welcome.classes()) {
    classes.push_back(
        {one->name()->str(),
         {one->radius()},
         one->health(),
         {{one->speed()}, {one->acceleration()}, {one->drag()}, read_dash(*one->dash())},
         read_fields(*one),
         flatbuffers::GetString(one->data())});
  }
  return classes;
}

Weapon read_weapon(const fb::Weapon& weapon) {
  const auto speed = weapon.speed();
  return {.name = weapon.name()->str(),
          .pattern = {.bullet = weapon.bullet(),
                      .pellets = weapon.pellets(),
                      .spread = weapon.spread(),
                      .jitter = weapon.jitter(),
                      .spiral = {weapon.spiral()},
                      .aimed = weapon.aimed(),
                      .angle = {weapon.angle()},
                      .is_absolute = weapon.is_absolute(),
                      .speed = speed ? std::optional(Fixed{*speed}) : std::nullopt,
                      .speed_per_pellet = {weapon.speed_per_pellet()},
                      .speed_per_shot = {weapon.speed_per_shot()},
                      .speed_shots = weapon.speed_shots()},
          .rate = {.shots = weapon.shots(), .ticks = weapon.per_ticks()},
          .button = weapon.button() < 2 ? static_cast<Buttons>(weapon.button() + 1)
                                        : weapon.other_button(),
          .retires_oldest = weapon.retires_oldest(),
          .handling = {weapon.magazine(),
                       weapon.reserve(),
                       weapon.reload_ticks(),
                       weapon.charge_ticks(),
                       weapon.switch_ticks(),
                       weapon.reload_button(),
                       weapon.switch_button(),
                       {weapon.recoil()}},
          .data = flatbuffers::GetString(weapon.data())};
}

}  // namespace

Fixed Definitions::top_player_speed() const {
  Fixed top;
  for (const PlayerClass& one : classes) top = std::max({top, one.gait.speed, one.gait.dash.speed});
  return top;
}

std::optional<Definitions> read_welcome(const fb::Welcome& welcome) {
  if (!is_of_possible_size(welcome)) return std::nullopt;
  auto arena = read_arena(welcome);
  if (!arena) return std::nullopt;
  Definitions game{.game = welcome.game()->str(),
                   .room = welcome.room()->str(),
                   .level = flatbuffers::GetString(welcome.level()),
                   .own_seat = welcome.seat(),
                   .is_spectator = welcome.is_spectator(),
                   .seats = welcome.seats(),
                   .tick_rate = welcome.tick_rate(),
                   .snapshot_rate = welcome.snapshot_rate(),
                   .arena = std::move(*arena),
                   .classes = read_classes(welcome),
                   .friendly_fire = welcome.friendly_fire(),
                   .tolerance = {welcome.tolerance()},
                   .hard_cap = welcome.hard_cap(),
                   .max_enemy_rewind_ticks = welcome.max_enemy_rewind_ticks(),
                   .max_player_rewind_ticks = welcome.max_player_rewind_ticks(),
                   .grace_ticks = welcome.grace_ticks()};
  if (welcome.view_width() > 0) game.view = Vec{{welcome.view_width()}, {welcome.view_height()}};
  for (const fb::Weapon* weapon : *welcome.weapons()) game.weapons.push_back(read_weapon(*weapon));
  for (const fb::BulletKind* kind : *welcome.bullet_kinds()) {
    game.bullet_kinds.push_back(read_bullet_kind(*kind));
  }
  for (const fb::EntityKind* kind : *welcome.entity_kinds())
    game.entity_kinds.push_back(read_entity_kind(*kind));
  for_each_in(welcome.buttons(),
              [&](const flatbuffers::String* name) { game.buttons.push_back(name->str()); });
  for (const flatbuffers::String* team : *welcome.teams()) game.teams.push_back(team->str());
  if (!is_possible(game)) return std::nullopt;
  return game;
}

}  // namespace volley::client
