#include "client_stub/window/scene.hpp"

#include "client_stub/window/bullets.hpp"
#include "client_stub/window/entities.hpp"

namespace volley::window {
namespace {

Area area_of(const volley_wall& wall) { return {place_of(wall), {wall.width, wall.height}}; }

Colour colour_of_pickup(const volley_entity& pickup, const Mirror& mirror) {
  return mirror.tint(VOLLEY_PICKUP, pickup.kind, palette::of_pickup(pickup.kind));
}

Colour colour_of_enemy(const volley_entity& enemy, const Mirror& mirror) {
  return mirror.tint(VOLLEY_ENEMY, enemy.kind, palette::warm(enemy.kind));
}

void draw_ground(Painter& painter, const volley_game& game) {
  constexpr float spacing = 64;
  const Area arena{{}, {game.width, game.height}};
  painter.fill(arena.grown(4), palette::wall_edge);
  painter.fill(arena, palette::ground);
  for (int line = 1; static_cast<float>(line) * spacing < std::max(game.width, game.height);
       ++line) {
    const float at = static_cast<float>(line) * spacing;
    if (at < game.width) painter.line({at, 0}, {at, game.height}, 1.5F, palette::grid);
    if (at < game.height) painter.line({0, at}, {game.width, at}, 1.5F, palette::grid);
  }
}

// All the edges go first, so that walls which touch look like one.
void draw_walls(Painter& painter, const Mirror& mirror) {
  for (const volley_wall& wall : mirror.low_walls) painter.fill(area_of(wall), palette::low_wall);
  for (const volley_wall& wall : mirror.walls)
    painter.fill(area_of(wall).grown(2), palette::wall_edge);
  for (const volley_wall& wall : mirror.walls) painter.fill(area_of(wall), palette::wall);
}

void draw_glows(Painter& painter, const Mirror& mirror) {
  const auto glow = [&](const auto& thing, Colour colour) {
    painter.sprite(Sprite::glow, place_of(thing), thing.radius * 2.6F, colour);
  };
  for (const volley_entity& pickup : mirror.pickups)
    glow(pickup, colour_of_pickup(pickup, mirror).faded(0.35F));
  for (const volley_entity& enemy : mirror.enemies)
    glow(enemy, colour_of_enemy(enemy, mirror).faded(0.45F));
  for (const volley_player& player : mirror.players) {
    if ((player.flags & VOLLEY_IN_VIEW) != 0 && player.health > 0)
      glow(player, palette::of(player));
  }
}

// Tiny or numerous pickups are drawn as plain gems. The others get an emblem and their name.
void draw_pickups(Painter& painter, const Mirror& mirror, float now) {
  constexpr std::array emblems{Sprite::diamond, Sprite::star, Sprite::cross};
  constexpr int most_named = 5;
  constexpr float least_named_radius = 10;
  std::vector<int> counts(mirror.pickup_kinds.size());
  for (const volley_entity& pickup : mirror.pickups) ++counts[pickup.kind];
  for (const volley_entity& pickup : mirror.pickups) {
    const Colour colour = colour_of_pickup(pickup, mirror);
    const Point place = place_of(pickup);
    if (counts[pickup.kind] > most_named || pickup.radius < least_named_radius) {
      painter.sprite(Sprite::diamond, place, std::min(pickup.radius, 12.0F) * 0.8F, colour,
                     full_turn / 4, 1.4F);
      continue;
    }
    const float radius = std::min(pickup.radius, 16.0F) * (1 + 0.08F * std::sin(now * 5));
    painter.sprite(Sprite::bubble, place, radius, colour);
    painter.sprite(emblems[pickup.kind % emblems.size()], place, radius * 0.55F, colour);
    painter.text(mirror.pickup_kinds[pickup.kind].name, place + Point{0, 27}, 12, colour,
                 Painter::Align::centre);
  }
}

template <class Actor>
void draw_health(Painter& painter, const Actor& actor, int full_health, Colour colour) {
  draw_health(painter, place_of(actor), actor.radius,
              static_cast<float>(actor.health) / static_cast<float>(full_health), colour);
}

void draw_enemy(Painter& painter, const volley_entity& enemy, const Mirror& mirror, float now) {
  constexpr std::array shapes{Sprite::triangle, Sprite::diamond, Sprite::hexagon, Sprite::star,
                              Sprite::pentagon};
  constexpr float boss_radius = 32;
  const volley_kind& kind = mirror.enemy_kinds[enemy.kind];
  const Colour colour = colour_of_enemy(enemy, mirror);
  const Point place = place_of(enemy);
  painter.sprite(shapes[enemy.kind % shapes.size()], place, enemy.radius * 1.25F, colour,
                 enemy.angle);
  painter.sprite(Sprite::disc, place + Point::polar(enemy.radius * 0.25F, enemy.angle),
                 enemy.radius * 0.2F, colour);
  if (enemy.health < kind.health) draw_health(painter, enemy, kind.health, colour);
  if (enemy.radius < boss_radius) return;
  for (const float third : {0.0F, 1.0F, 2.0F}) {
    painter.arc(place, enemy.radius * 0.55F, 3, colour, now * 2 + third * full_turn / 3, 1.4F);
  }
  painter.text(kind.name, place - Point{0, enemy.radius * 1.25F + 20}, 14, colour,
               Painter::Align::centre);
}

void draw_player(Painter& painter, const volley_player& player, const Mirror& mirror, float now) {
  const Colour colour = palette::of(player);
  const Point place = place_of(player);
  const bool is_own = (player.flags & VOLLEY_OWN) != 0;
  if (player.health > 0) {
    painter.sprite(Sprite::ship, place, player.radius * 1.5F, colour, player.angle);
    painter.sprite(Sprite::disc, place, player.radius * (mirror.classes.size() > 1 ? 0.4F : 0.22F),
                   mirror.tint(VOLLEY_CLASS, player.player_class, palette::white));
    if (is_own) painter.arc(place, player.radius * 1.7F, 2, palette::white.faded(0.55F));
    draw_health(painter, player, player.full_health, colour);
  } else {
    painter.sprite(Sprite::cross, place, player.radius, colour.faded(0.6F), full_turn / 8);
  }
  if ((player.flags & VOLLEY_INVULNERABLE) != 0) {
    painter.arc(place, player.radius * 2, 3, colour.faded(0.6F + 0.3F * std::sin(now * 14)));
  }
  if (!is_own) {
    painter.text(player.name, place - Point{0, player.radius * 1.25F + 19}, 12, colour,
                 Painter::Align::centre, 160);
  }
}

}  // namespace

void draw_scene(Painter& painter, const Mirror& mirror, const Effects& effects, float now) {
  painter.set_blend(Painter::Blend::normal);
  draw_ground(painter, mirror.game);
  draw_walls(painter, mirror);
  draw_entities(painter, mirror);
  draw_bullet_light(painter, mirror);
  draw_glows(painter, mirror);

  painter.set_blend(Painter::Blend::normal);
  draw_pickups(painter, mirror, now);
  for (const volley_entity& enemy : mirror.enemies) draw_enemy(painter, enemy, mirror, now);
  effects.draw(painter);
  draw_bullets(painter, mirror);
  for (const volley_player& player : mirror.players) {
    if ((player.flags & VOLLEY_IN_VIEW) != 0) draw_player(painter, player, mirror, now);
  }
}

}  // namespace volley::window
