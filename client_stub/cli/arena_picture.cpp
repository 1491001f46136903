#include "client_stub/cli/arena_picture.hpp"

#include "client_stub/cli/canvas.hpp"

namespace volley::client {
namespace {

constexpr Colour wall_colour = 244;
constexpr Colour enemy_colour = 160;
constexpr Colour pickup_colour = 34;
constexpr Colour flash_colour = 45;
constexpr int flashes_per_second = 8;

void draw(Canvas& canvas, const Bullet& bullet) {
  const Colour colour = is_players(bullet.seat) ? colour_of_seat(bullet.seat) : enemy_colour;
  const Motion& motion = *bullet.motion;
  const Vec position = bullet.position - Vec{{}, bullet.height};
  canvas.dot(position, colour);
  if (motion.movement == Movement::cone) {
    const Angle first = bullet.angle - Angle::wrapped(motion.arc.raw / 2);
    canvas.arc(position, motion.extent, colour, first, motion.arc.raw);
    for (const Angle side : {first, first + motion.arc})
      canvas.line(position, position + polar(motion.extent, side), colour);
  } else if (motion.movement == Movement::orbit) {
    canvas.line(position, position - polar(motion.blade, bullet.angle), colour);
  } else if (motion.radius > canvas.dot_size()) {
    canvas.arc(position, motion.radius, colour);
  }
}

void draw(Canvas& canvas, const Flash& flash) {
  if (flash.shape == Flash::Shape::beam) {
    canvas.line(flash.from, flash.to, flash_colour);
  } else {
    canvas.arc(flash.from, flash.to.x, flash_colour);
  }
}

// An entity is drawn as the first letter of its kind's name, in lower case.
std::string letter_of(const EntityKind& kind) {
  if (kind.category == EntityKind::Category::pickup) return coloured(pickup_colour, "+");
  const auto first = static_cast<unsigned char>(kind.name.empty() ? '*' : kind.name[0]);
  return coloured(kind.side == enemy_side ? enemy_colour : wall_colour,
                  {std::isalpha(first) != 0 ? static_cast<char>(std::tolower(first)) : '*'});
}

}  // namespace

std::string seat_letter(int seat) { return {static_cast<char>('A' + seat % 26)}; }

std::string arena_picture(const Replica& replica, const Screen& screen, TerminalSize space) {
  const Definitions& game = replica.game();
  const Tick tick = replica.tick().value_or(Tick{});
  Canvas canvas(game.arena.size(), space);
  for (const Box& wall : game.arena.walls()) canvas.letter(wall, coloured(wall_colour, "▒"));
  for (const Box& wall : game.arena.low_walls()) canvas.letter(wall, coloured(wall_colour, "░"));
  screen.for_each_bullet([&](const Bullet& bullet) { draw(canvas, bullet); });
  for (const Flash& flash : replica.flashes()) {
    if (tick - flash.tick <= game.tick_rate / flashes_per_second) draw(canvas, flash);
  }
  screen.for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (kind.blocks.any())
      canvas.letter(Box{entity.position - kind.half, entity.position + kind.half}, letter_of(kind));
    canvas.letter(entity.position, letter_of(kind));
  });
  screen.for_each_player([&](const Player& player, Stance stance) {
    const Seat seat = player.pose.seat;
    const std::string letter = player.vitals.health > 0 ? seat_letter(seat) : "†";
    canvas.letter(stance.position, in_seat_colour(seat, "\x1b[7m" + letter + "\x1b[27m"));
  });
  return canvas.framed();
}

}  // namespace volley::client
