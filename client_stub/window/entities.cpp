#include "client_stub/window/entities.hpp"

#include <string_view>

namespace volley::window {
namespace {

Colour colour_of_entity(const volley_entity& entity, const Mirror& mirror) {
  if (const volley_player* owner = mirror.player(entity.seat)) return palette::of(*owner);
  const bool is_hostile = (entity.flags & VOLLEY_HOSTILE) != 0;
  return mirror.tint(VOLLEY_ENTITY, entity.kind,
                     is_hostile ? palette::warm(entity.kind) : palette::prop);
}

// What blocks is solid, and what does not is a mark on the floor.
void draw_box(Painter& painter, const volley_entity& entity, Colour colour) {
  const Point size{entity.width, entity.height};
  const Area area{place_of(entity) - size * 0.5F, size};
  const bool blocks = (entity.flags & (VOLLEY_BLOCKS_BODIES | VOLLEY_BLOCKS_BULLETS)) != 0;
  painter.fill(area, colour.faded(blocks ? 0.35F : 0.07F));
  painter.frame(area, 2, colour.faded(blocks ? 1 : 0.45F));
  if (entity.health == 0) return;
  painter.line(area.corner, area.corner + size, 1.5F, colour);
  painter.line(area.corner + Point{size.x, 0}, area.corner + Point{0, size.y}, 1.5F, colour);
}

void draw_circle(Painter& painter, const volley_entity& entity, Colour colour) {
  const Point place = place_of(entity);
  if (entity.health == 0) {
    painter.sprite(Sprite::disc, place, entity.radius, colour.faded(0.12F));
    painter.arc(place, entity.radius, 2, colour.faded(0.7F));
    return;
  }
  painter.sprite(Sprite::hexagon, place, entity.radius * 1.15F, colour, entity.angle);
  if (entity.seat != VOLLEY_NO_SEAT)
    painter.line(place, place + Point::polar(entity.radius * 1.6F, entity.angle), 4, colour);
}

}  // namespace

void draw_health(Painter& painter, Point place, float height, float share, Colour colour) {
  const float half = std::max(height, 12.0F);
  painter.bar({place - Point{half, height * 1.25F + 8}, {2 * half, 3}}, share, colour);
}

void draw_entities(Painter& painter, const Mirror& mirror) {
  for (const volley_entity& entity : mirror.entities) {
    const float height = entity.height > 0 ? entity.height / 2 : entity.radius;
    Colour colour = colour_of_entity(entity, mirror);
    const char* label = "";
    for (const volley_field& field : mirror.fields(VOLLEY_ENTITY, entity.id)) {
      const std::string_view name = field.name;
      if (name == "active" && field.number == 0) colour = colour.faded(0.3F);
      if (name == "label") label = field.text;
    }
    (entity.width > 0 ? draw_box : draw_circle)(painter, entity, colour);
    const int full = mirror.entity_kinds[entity.kind].health;
    if (entity.health < full)
      draw_health(painter, place_of(entity), height,
                  static_cast<float>(entity.health) / static_cast<float>(full), colour);
    if (*label != '\0')
      painter.text(label, place_of(entity) + Point{0, height + 12}, 12, colour,
                   Painter::Align::centre, 160);
  }
}

}  // namespace volley::window
