#include "client_stub/godot/extension/records.hpp"

namespace volley::godot {

Variant Records::record(std::initializer_list<std::pair<const char*, Variant>> fields) {
  Variant dictionary = Variant::empty(Type::dictionary);
  for (const auto& [name, value] : fields)
    dictionary.set(keys_.try_emplace(name, name).first->second, value);
  return dictionary;
}

Variant Records::of(std::span<const volley_field> fields) {
  Variant dictionary = Variant::empty(Type::dictionary);
  for (const volley_field& field : fields) {
    switch (field.type) {
      case VOLLEY_FIELD_BOOLEAN: dictionary.set(field.name, field.number != 0); break;
      case VOLLEY_FIELD_NUMBER: dictionary.set(field.name, field.number); break;
      default: dictionary.set(field.name, field.text); break;
    }
  }
  return dictionary;
}

#define FIELD(name) {#name, it.name}

Variant Records::of(const volley_status& it) {
  return record(
      {FIELD(state),         FIELD(ending),        FIELD(reason),           FIELD(result),
       FIELD(wants_token),   FIELD(is_paused),     FIELD(drain_seconds),    FIELD(tick),
       FIELD(round_trip),    FIELD(loss),          FIELD(bytes_per_second), FIELD(corrections),
       FIELD(reconnections), FIELD(has_pool),      FIELD(pool_active),      FIELD(pool_parked),
       FIELD(pool_hard_cap), FIELD(pool_soft_cap), FIELD(pool_created),     FIELD(pool_refused)});
}

Variant Records::of(const volley_game& it) {
  return record({FIELD(name), FIELD(level), FIELD(room), FIELD(own_seat), FIELD(seats),
                 FIELD(tick_rate), FIELD(player_health), FIELD(player_radius), FIELD(width),
                 FIELD(height), FIELD(view_width), FIELD(view_height), FIELD(is_spectator)});
}

Variant Records::of(const volley_wall& it) {
  return record({FIELD(x), FIELD(y), FIELD(width), FIELD(height)});
}

Variant Records::of(const volley_kind& it) {
  return record({FIELD(name), FIELD(radius), FIELD(lifetime), FIELD(health), FIELD(bullet),
                 FIELD(data), FIELD(width), FIELD(height), FIELD(magazine), FIELD(button)});
}

Variant Records::of(const volley_bullet& it) {
  return record({FIELD(x), FIELD(y), FIELD(angle), FIELD(radius), FIELD(speed), FIELD(height),
                 FIELD(length), FIELD(arc), FIELD(age), FIELD(id), FIELD(kind), FIELD(seat),
                 FIELD(phase), FIELD(movement), FIELD(flags)});
}

Variant Records::of(const volley_entity& it) {
  return record({FIELD(x), FIELD(y), FIELD(angle), FIELD(radius), FIELD(id), FIELD(kind),
                 FIELD(health), FIELD(width), FIELD(height), FIELD(seat), FIELD(flags),
                 FIELD(team)});
}

Variant Records::of(const volley_player& it) {
  return record({FIELD(x), FIELD(y), FIELD(angle), FIELD(radius), FIELD(name), FIELD(seat),
                 FIELD(team), FIELD(health), FIELD(kills), FIELD(deaths), FIELD(flags),
                 FIELD(player_class), FIELD(full_health)});
}

Variant Records::of(const volley_weapon& it) {
  return record(
      {FIELD(kind), FIELD(is_selected), FIELD(ammo), FIELD(reserve), FIELD(reload), FIELD(charge)});
}

Variant Records::of(const volley_value& it) { return record({FIELD(name), FIELD(json)}); }

Variant Records::of(const volley_event& it) {
  return record({FIELD(name), FIELD(json), FIELD(type), FIELD(category), FIELD(kind), FIELD(id),
                 FIELD(seat), FIELD(by_seat), FIELD(amount), FIELD(reason), FIELD(x), FIELD(y),
                 FIELD(to_x), FIELD(to_y), FIELD(radius), FIELD(by_id), FIELD(by_category),
                 FIELD(by_kind), FIELD(bullet)});
}

#undef FIELD

}  // namespace volley::godot
