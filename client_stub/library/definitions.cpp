#include "client_stub/library/definitions.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/schema/messages_generated.h"

namespace volley::client {
namespace {

bool within(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

bool is_possible(const BulletKind& kind) {
  return link::is_label(kind.name) && within(kind.ballistics.speed.raw, 0, max_speed.raw) &&
         within(kind.ballistics.lifetime_ticks, 1, max_lifetime_ticks);
}

bool is_possible(const Definitions& game) {
  constexpr std::int32_t max_side = Fixed::units(Arena::max_side_units).raw;
  return link::is_label(game.game) && link::is_label(game.room) &&
         within(game.seats, game.own_seat + 1, max_seats) &&
         within(game.tick_rate, min_tick_rate, max_tick_rate) &&
         within(game.arena.size().x.raw, 1, max_side) &&
         within(game.arena.size().y.raw, 1, max_side) &&
         within(std::ssize(game.bullet_kinds), 1, max_bullet_kinds) &&
         std::ranges::all_of(game.bullet_kinds, [](const auto& kind) { return is_possible(kind); });
}

}  // namespace

std::optional<Definitions> read_welcome(const fb::Welcome& welcome) {
  const Vec size{{std::max(welcome.arena_width(), 0)}, {std::max(welcome.arena_height(), 0)}};
  Definitions game{
      .game = welcome.game()->str(),
      .room = welcome.room()->str(),
      .own_seat = welcome.seat(),
      .seats = welcome.seats(),
      .tick_rate = welcome.tick_rate(),
      .snapshot_rate = welcome.snapshot_rate(),
      .arena = Arena(size),
      .player = {.radius = {welcome.player_radius()}, .speed = {welcome.player_speed()}},
      .full_health = welcome.player_health()};
  for (const fb::BulletKind* kind : *welcome.bullet_kinds()) {
    game.bullet_kinds.push_back({.name = kind->name()->str(),
                                 .ballistics = {{kind->speed()}, kind->lifetime_ticks()},
                                 .radius = {kind->radius()}});
  }
  if (!is_possible(game)) return std::nullopt;
  return game;
}

}  // namespace volley::client
