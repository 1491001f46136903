#include "client_stub/library/definitions.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::client {
namespace {

bool within(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

bool is_radius(Fixed length) { return within(length.raw, 0, max_radius.raw); }

bool is_possible(const Motion& motion) {
  return motion.movement <= Movement::cone && within(motion.speed.raw, 0, max_speed.raw) &&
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
  return weapon.pattern.bullet < game.bullet_kinds.size() &&
         within(weapon.pattern.spread.value_or(0), 0, Angle::full_turn) &&
         weapon.button <= Weapon::Button::none &&
         within(weapon.rate.ticks, 1, FireRate::max_shots) &&
         within(weapon.rate.shots, 0, FireRate::max_shots);
}

bool can_move(const Definitions& game) {
  const Vec size = game.arena.size();
  return within(game.player.radius.raw, 1, std::min({max_radius, size.x / 2, size.y / 2}).raw) &&
         within(game.player.speed.raw, 0, max_speed.raw) &&
         within(game.dash.speed.raw, 0, max_speed.raw) &&
         std::min({game.dash.ticks, game.dash.invulnerable_ticks, game.dash.cooldown_ticks}) >= 0;
}

bool is_possible(const Definitions& game) {
  return within(game.seats, game.own_seat + 1, max_seats) &&
         within(game.tick_rate, min_tick_rate, max_tick_rate) &&
         within(game.snapshot_rate, 1, game.tick_rate) && can_move(game) &&
         std::ranges::all_of(game.weapons,
                             [&](const Weapon& weapon) { return is_possible(weapon, game); }) &&
         std::ranges::all_of(game.entity_kinds, is_radius, &EntityKind::radius) &&
         !game.bullet_kinds.empty() &&
         std::ranges::all_of(game.bullet_kinds, [](const auto& kind) { return is_possible(kind); });
}

// Checked before anything is copied, since many entries may point at one long name or list.
bool is_of_possible_size(const fb::Welcome& welcome) {
  const auto is_name = [](const flatbuffers::String* name) {
    return name == nullptr || link::is_label(name->string_view());
  };
  const auto is_named = [&](const auto* kind) { return is_name(kind->name()); };
  const auto is_bullet = [&](const fb::BulletKind* kind) {
    return is_named(kind) && kind->phases()->size() <= max_phases;
  };
  const auto has_up_to = [](std::size_t most, const auto* list, auto is_good) {
    return list->size() <= most && std::all_of(list->begin(), list->end(), is_good);
  };
  return is_name(welcome.game()) && is_name(welcome.room()) && is_name(welcome.level()) &&
         has_up_to(max_bullet_kinds, welcome.bullet_kinds(), is_bullet) &&
         has_up_to(max_entity_kinds, welcome.entity_kinds(), is_named) &&
         has_up_to(max_weapons, welcome.weapons(), is_named) &&
         has_up_to(max_teams, welcome.teams(), is_name) &&
         welcome.walls()->size() <= Walls::max_boxes;
}

std::optional<Arena> read_arena(const fb::Welcome& welcome) {
  constexpr std::int32_t max_side = Fixed::units(Arena::max_side_units).raw;
  if (!within(welcome.arena_width(), 1, max_side) || !within(welcome.arena_height(), 1, max_side)) {
    return std::nullopt;
  }
  std::vector<Box> walls;
  for (const fb::Wall& wall : wire::items(welcome.walls())) {
    walls.push_back({{{wall.left()}, {wall.top()}}, {{wall.right()}, {wall.bottom()}}});
  }
  return Arena({{welcome.arena_width()}, {welcome.arena_height()}}, std::move(walls));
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
                      .arc = {phase->arc()}});
  }
  return {.name = kind.name()->str(), .ballistics = {std::move(phases), kind.lifetime_ticks()}};
}

Weapon read_weapon(const fb::Weapon& weapon) {
  return {.name = weapon.name()->str(),
          .pattern = {.bullet = weapon.bullet(),
                      .pellets = weapon.pellets(),
                      .spread = weapon.spread(),
                      .jitter = weapon.jitter(),
                      .spiral = {weapon.spiral()},
                      .aimed = weapon.aimed()},
          .rate = {.shots = weapon.shots(), .ticks = weapon.per_ticks()},
          .button = static_cast<Weapon::Button>(weapon.button())};
}

}  // namespace

std::optional<Definitions> read_welcome(const fb::Welcome& welcome) {
  if (!is_of_possible_size(welcome)) return std::nullopt;
  auto arena = read_arena(welcome);
  if (!arena) return std::nullopt;
  Definitions game{
      .game = welcome.game()->str(),
      .room = welcome.room()->str(),
      .level = flatbuffers::GetString(welcome.level()),
      .own_seat = welcome.seat(),
      .seats = welcome.seats(),
      .tick_rate = welcome.tick_rate(),
      .snapshot_rate = welcome.snapshot_rate(),
      .arena = std::move(*arena),
      .player = {.radius = {welcome.player_radius()}, .speed = {welcome.player_speed()}},
      .full_health = welcome.player_health(),
      .friendly_fire = welcome.friendly_fire(),
      .tolerance = {welcome.tolerance()},
      .dash = {{welcome.dash()->speed()},
               welcome.dash()->ticks(),
               welcome.dash()->invulnerable_ticks(),
               welcome.dash()->cooldown_ticks()},
      .max_enemy_rewind_ticks = welcome.max_enemy_rewind_ticks(),
      .max_player_rewind_ticks = welcome.max_player_rewind_ticks(),
      .grace_ticks = welcome.grace_ticks()};
  if (welcome.view_width() > 0) game.view = Vec{{welcome.view_width()}, {welcome.view_height()}};
  for (const fb::Weapon* weapon : *welcome.weapons()) game.weapons.push_back(read_weapon(*weapon));
  for (const fb::BulletKind* kind : *welcome.bullet_kinds()) {
    game.bullet_kinds.push_back(read_bullet_kind(*kind));
  }
  for (const fb::EntityKind* kind : *welcome.entity_kinds()) {
    game.entity_kinds.push_back(
        {kind->name()->str(), kind->is_pickup(), {kind->radius()}, kind->health()});
  }
  for (const flatbuffers::String* team : *welcome.teams()) game.teams.push_back(team->str());
  if (!is_possible(game)) return std::nullopt;
  return game;
}

}  // namespace volley::client
