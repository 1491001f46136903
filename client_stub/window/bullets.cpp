#include "client_stub/window/bullets.hpp"

namespace volley::window {
namespace {

enum class Look : std::uint8_t { shot, snake, missile, lob, sword, flame, zone, mine, orb };

// Anything smaller would be hard to see coming.
float shown_radius(const volley_bullet& bullet) { return std::max(bullet.radius, 3.0F); }

// Teammates' bullets are fainter, so that the player can find their own and the dangers.
Colour shade_of(const volley_bullet& bullet, const Mirror& mirror) {
  const bool matters = (bullet.flags & (VOLLEY_OWN | VOLLEY_HOSTILE)) != 0;
  const Colour usual = palette::of(bullet);
  const bool is_hostile = (bullet.flags & VOLLEY_HOSTILE) != 0;
  // Hostile ones stay warm.
  return (is_hostile ? usual : mirror.tint(VOLLEY_BULLET, bullet.kind, usual))
      .faded(matters ? 1 : 0.6F);
}

Look look_of(const volley_bullet& bullet) {
  constexpr float zone_radius = 24;
  constexpr float orb_radius = 9;
  switch (bullet.movement) {
    case VOLLEY_MOVEMENT_WAVE: return Look::snake;
    case VOLLEY_MOVEMENT_STEERED: return Look::missile;
    case VOLLEY_MOVEMENT_LOB: return Look::lob;
    case VOLLEY_MOVEMENT_ORBIT: return Look::sword;
    case VOLLEY_MOVEMENT_CONE: return Look::flame;
    case VOLLEY_MOVEMENT_STRAIGHT:
      if (bullet.speed <= 0) return bullet.radius >= zone_radius ? Look::zone : Look::mine;
      [[fallthrough]];
    default: return bullet.radius >= orb_radius ? Look::orb : Look::shot;
  }
}

float stretch_of(const volley_bullet& bullet) { return std::clamp(bullet.speed / 300, 1.0F, 3.0F); }

void draw_zone(Painter& painter, const volley_bullet& bullet, Colour colour) {
  const Point place = place_of(bullet);
  painter.slice(place, bullet.radius, 0, full_turn, colour.faded(0.04F), colour.faded(0.22F));
  painter.arc(place, bullet.radius, 2, colour.faded(0.6F));
  const float ripple = std::fmod(bullet.age, 1.0F);
  painter.arc(place, bullet.radius * ripple, 2, colour.faded(0.4F * (1 - ripple)));
}

void draw_flame(Painter& painter, const volley_bullet& bullet, Colour colour) {
  const Point place = place_of(bullet);
  const float first = bullet.angle - bullet.arc / 2;
  painter.slice(place, bullet.length, first, bullet.arc, colour.faded(0.7F), colour.faded(0.08F));
  for (const float lead : {0.0F, 0.33F, 0.66F}) {
    const float gone = std::fmod(bullet.age * 3 + lead, 1.0F);
    painter.arc(place, bullet.length * gone, 4, colour.faded(0.8F - 0.6F * gone), first,
                bullet.arc);
  }
}

void draw_light(Painter& painter, const volley_bullet& bullet, Colour colour) {
  const Point place = place_of(bullet) - Point{0, bullet.height};
  const float radius = shown_radius(bullet);
  switch (look_of(bullet)) {
    case Look::zone: draw_zone(painter, bullet, colour); break;
    case Look::flame: draw_flame(painter, bullet, colour); break;
    case Look::sword:
      painter.sprite(Sprite::glow, place - Point::polar(bullet.length / 2, bullet.angle),
                     radius * 3, colour.faded(0.7F), bullet.angle, 1 + bullet.length / radius / 5);
      break;
    case Look::shot:
      painter.sprite(Sprite::glow, place, radius * 3.6F, colour.faded(0.75F), bullet.angle,
                     stretch_of(bullet));
      break;
    default: painter.sprite(Sprite::glow, place, radius * 3, colour.faded(0.7F));
  }
}

// Each later phase, such as being armed and then triggered, beats faster.
void draw_mine(Painter& painter, const volley_bullet& bullet, Colour colour) {
  const Point place = place_of(bullet);
  const float radius = shown_radius(bullet);
  const float beat = std::fmod(bullet.age * (0.5F + static_cast<float>(bullet.phase) / 2), 1.0F);
  painter.sprite(Sprite::star, place, radius * 1.4F, colour, bullet.age);
  painter.sprite(Sprite::disc, place, radius * 0.35F, palette::white.faded(1 - beat));
  painter.arc(place, radius * (5 - 3.5F * beat), 1.5F, colour.faded(0.6F * beat));
}

void draw_body(Painter& painter, const volley_bullet& bullet, Colour colour) {
  const Colour core = palette::white.faded(colour.opacity);
  const Point place = place_of(bullet);
  const float radius = shown_radius(bullet);
  switch (look_of(bullet)) {
    case Look::shot:
      painter.sprite(Sprite::disc, place, radius, colour, bullet.angle, stretch_of(bullet));
      painter.sprite(Sprite::disc, place, radius * 0.55F, core, bullet.angle, stretch_of(bullet));
      break;
    case Look::snake:
      painter.sprite(Sprite::diamond, place, radius * 1.4F, colour, bullet.age * 6);
      painter.sprite(Sprite::disc, place, radius * 0.45F, core);
      break;
    case Look::missile:
      painter.sprite(Sprite::ship, place, radius + 4, colour, bullet.angle, 1.3F);
      break;
    case Look::lob:
      painter.arc(place, radius * 1.6F, 1.5F, colour.faded(0.6F));
      painter.sprite(Sprite::cross, place, radius * 0.7F, colour.faded(0.5F));
      painter.sprite(Sprite::hexagon, place - Point{0, bullet.height}, radius + bullet.height / 20,
                     colour, bullet.age * 8);
      break;
    case Look::sword: {
      const Point middle = place - Point::polar(bullet.length / 2, bullet.angle);
      const float stretch = 1 + bullet.length / 2 / radius;
      painter.sprite(Sprite::disc, middle, radius * 0.9F, colour, bullet.angle, stretch);
      painter.sprite(Sprite::disc, middle, radius * 0.35F, core, bullet.angle, stretch * 2);
      break;
    }
    case Look::mine: draw_mine(painter, bullet, colour); break;
    case Look::orb:
      painter.sprite(Sprite::bubble, place, radius, colour);
      painter.sprite(Sprite::disc, place, radius * (0.45F + 0.1F * std::sin(bullet.age * 12)),
                     core);
      break;
    case Look::zone:
    case Look::flame: break;
  }
}

}  // namespace

void draw_bullet_light(Painter& painter, const Mirror& mirror) {
  painter.set_blend(Painter::Blend::additive);
  for (const volley_bullet& bullet : mirror.bullets)
    draw_light(painter, bullet, shade_of(bullet, mirror));
}

void draw_bullets(Painter& painter, const Mirror& mirror) {
  painter.set_blend(Painter::Blend::normal);
  for (const int hostility : {0, int{VOLLEY_HOSTILE}}) {
    for (const volley_bullet& bullet : mirror.bullets) {
      if ((bullet.flags & VOLLEY_HOSTILE) == hostility)
        draw_body(painter, bullet, shade_of(bullet, mirror));
    }
  }
}

}  // namespace volley::window
