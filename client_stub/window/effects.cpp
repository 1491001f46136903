#include "client_stub/window/effects.hpp"

namespace volley::window {
namespace {

constexpr std::size_t max_effects = 3000;
constexpr float trail_interval = 0.03F;

Colour colour_of_victim(const volley_event& event, const Mirror& mirror) {
  if (const volley_player* player = mirror.player(event.seat)) return palette::of(*player);
  if (event.category == VOLLEY_ENTITY) return mirror.tint(VOLLEY_ENTITY, event.kind, palette::prop);
  return mirror.tint(
      event.category, event.kind,
      event.category == VOLLEY_PICKUP ? palette::of_pickup(event.kind) : palette::warm(event.kind));
}

void draw_lightning(Painter& painter, Point from, Point way, float age, Colour colour) {
  constexpr int joints = 6;
  Point last = from;
  for (int joint = 1; joint <= joints; ++joint) {
    const float part = static_cast<float>(joint) / joints;
    const float sway = joint < joints ? 0.07F * std::sin(part * 70 + age * 60 + from.x) : 0;
    const Point next = from + way * part + Point{-way.y, way.x} * sway;
    painter.line(last, next, 8, colour.faded(0.4F));
    painter.line(last, next, 2, palette::white.faded(colour.opacity));
    last = next;
  }
}

}  // namespace

float Effects::between(float least, float most) {
  return std::uniform_real_distribution(least, most)(random_);
}

void Effects::add(const Effect& effect) {
  if (effects_.size() < max_effects) effects_.push_back(effect);
}

void Effects::add_sparks(Point place, int count, float speed, Colour colour) {
  for (; count > 0; --count) {
    const float angle = between(0, full_turn);
    const Point way = Point::polar(speed * between(0.3F, 1), angle);
    add({Effect::Shape::spark, place, way, 2, colour, between(0.25F, 0.55F)});
  }
}

void Effects::add_event(const volley_event& event, const Mirror& mirror) {
  using Shape = Effect::Shape;
  const Point place = place_of(event);
  const Colour colour = colour_of_victim(event, mirror);
  switch (event.type) {
    case VOLLEY_EVENT_LEVEL: effects_.clear(); break;
    case VOLLEY_EVENT_HIT:
      add_sparks(place, 3, 260, colour);
      add({Shape::puff, place, {}, 30, palette::white.faded(0.7F), 0.12F});
      add({Shape::number,
           place + Point{between(-10, 10), -20},
           {0, -60},
           static_cast<float>(event.amount),
           event.seat == mirror.game.own_seat ? palette::danger : palette::text,
           0.5F});
      break;
    case VOLLEY_EVENT_DEATH: {
      const bool is_player = event.category == VOLLEY_PLAYER;
      add({Shape::wave, place, {}, is_player ? 120.0F : 30.0F, colour, is_player ? 0.6F : 0.25F});
      if (event.category != VOLLEY_PICKUP) add_sparks(place, is_player ? 50 : 12, 420, colour);
      break;
    }
    case VOLLEY_EVENT_BEAM: {
      // A beam's bullet lasts one tick. That of a chain's jump has flown before.
      const bool is_straight =
          mirror.bullet_kinds[event.kind].lifetime * static_cast<float>(mirror.game.tick_rate) <
          1.5F;
      add({is_straight ? Shape::beam : Shape::lightning, place,
           Point{event.to_x, event.to_y} - place, 0,
           mirror.tint(VOLLEY_BULLET, event.kind, palette::cool(event.kind)), 0.22F});
      break;
    }
    case VOLLEY_EVENT_BLAST:
      add({Shape::puff, place, {}, event.radius * 1.6F, palette::gold, 0.3F});
      add({Shape::wave, place, {}, event.radius, palette::gold, 0.35F});
      add_sparks(place, 16, event.radius * 5, palette::gold);
      break;
    case VOLLEY_EVENT_SHOT_REFUSED:
      if (event.reason == VOLLEY_REFUSAL_CAP) add({Shape::wave, place, {}, 34, palette::dim, 0.2F});
      break;
    default: break;
  }
}

// Trails mark the paths of curving bullets and of dashing players.
void Effects::add_trails(const Mirror& mirror) {
  for (const volley_bullet& bullet : mirror.bullets) {
    const bool curves =
        bullet.movement >= VOLLEY_MOVEMENT_WAVE && bullet.movement != VOLLEY_MOVEMENT_CONE;
    if (!curves || effects_.size() > max_effects / 2) continue;
    add({Effect::Shape::puff,
         place_of(bullet) - Point{0, bullet.height},
         {},
         bullet.radius + 6,
         palette::of(bullet).faded(0.6F),
         0.25F});
  }
  for (const volley_player& player : mirror.players) {
    if ((player.flags & VOLLEY_DASHING) != 0)
      add({Effect::Shape::puff,
           place_of(player),
           {},
           player.radius * 2.5F,
           palette::of(player),
           0.3F});
  }
}

void Effects::update(const Mirror& mirror, float seconds) {
  for (Effect& effect : effects_) {
    effect.age += seconds;
    if (effect.shape == Effect::Shape::beam || effect.shape == Effect::Shape::lightning) continue;
    effect.place = effect.place + effect.way * seconds;
    effect.way = effect.way * std::exp2(-seconds / 0.18F);
  }
  std::erase_if(effects_, [](const Effect& effect) { return effect.age >= effect.lifetime; });
  for (const volley_event& event : mirror.events) add_event(event, mirror);
  until_trails_ -= seconds;
  if (until_trails_ > 0) return;
  until_trails_ = trail_interval;
  add_trails(mirror);
}

void Effects::draw(Painter& painter) const {
  // Each damage number is a draw call of its own, and a crowd of them could not be read anyway.
  int numbers_left = 24;
  painter.set_blend(Painter::Blend::additive);
  for (const auto& [shape, place, way, size, bright, lifetime, age] : effects_) {
    const float left = 1 - age / lifetime;
    const Colour colour = bright.faded(left * 1.5F);
    switch (shape) {
      case Effect::Shape::spark: painter.line(place, place - way * 0.04F, size, colour); break;
      case Effect::Shape::puff: painter.sprite(Sprite::glow, place, size, colour); break;
      case Effect::Shape::wave: painter.arc(place, size * (1 - left * left), 3, colour); break;
      case Effect::Shape::beam:
        painter.line(place, place + way, 9 * left, colour.faded(0.6F));
        painter.line(place, place + way, 2, palette::white.faded(left));
        break;
      case Effect::Shape::lightning: draw_lightning(painter, place, way, age, colour); break;
      case Effect::Shape::number:
        if (numbers_left-- > 0)
          painter.text(std::to_string(std::lround(size)), place, 13, colour,
                       Painter::Align::centre);
        break;
    }
  }
}

}  // namespace volley::window
