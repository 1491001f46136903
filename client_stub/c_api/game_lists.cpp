#include "client_stub/c_api/game_lists.hpp"

namespace volley::client::c_api {
namespace {

const char* json_of(const std::string& data) { return data.empty() ? "{}" : data.c_str(); }

void list_boxes(std::span<const Box> boxes, List<volley_wall>& list) {
  for (const auto& [low, high] : boxes)
    list.add({units(low.x), units(low.y), units(high.x - low.x), units(high.y - low.y)});
}

}  // namespace

volley_category category_of(const EntityKind& kind) {
  return std::array{VOLLEY_ENEMY, VOLLEY_PICKUP, VOLLEY_ENTITY}[static_cast<int>(kind.category)];
}

std::int32_t public_kind(EntityKindIndex kind, const Definitions& game) {
  const std::vector<EntityKind>& kinds = game.entity_kinds;
  return static_cast<std::int32_t>(std::ranges::count(kinds.begin(), kinds.begin() + kind,
                                                      kinds[kind].category, &EntityKind::category));
}

volley_game game_of(const Client& client) {
  const Definitions& game = client.replica()->game();
  const Vec view = game.view.value_or(Vec{});
  return {.name = game.game.c_str(),
          .level = game.level.c_str(),
          .room = game.room.c_str(),
          .own_seat = game.own_seat,
          .seats = game.seats,
          .tick_rate = game.tick_rate,
          .player_health = game.classes[0].full_health,
          .player_radius = units(game.classes[0].radius),
          .width = units(game.arena.size().x),
          .height = units(game.arena.size().y),
          .view_width = units(view.x),
          .view_height = units(view.y),
          .is_spectator = game.is_spectator ? 1 : 0};
}

void list_walls(const Client& client, List<volley_wall>& list) {
  list_boxes(client.replica()->game().arena.walls(), list);
}

void list_low_walls(const Client& client, List<volley_wall>& list) {
  list_boxes(client.replica()->game().arena.low_walls(), list);
}

void list_kinds(const Client& client, List<volley_kind>& list, volley_category category) {
  const Definitions& game = client.replica()->game();
  switch (category) {
    case VOLLEY_PLAYER:
      for (const std::string& team : game.teams) list.add({.name = team.c_str(), .data = "{}"});
      break;
    case VOLLEY_ENEMY:
    case VOLLEY_PICKUP:
    case VOLLEY_ENTITY:
      for (const EntityKind& kind : game.entity_kinds) {
        if (category_of(kind) != category) continue;
        list.add({.name = kind.name.c_str(),
                  .radius = units(kind.radius),
                  .health = kind.full_health,
                  .data = json_of(kind.data),
                  .width = 2 * units(kind.half.x),
                  .height = 2 * units(kind.half.y)});
      }
      break;
    case VOLLEY_BULLET:
      for (const auto& [name, ballistics, data] : game.bullet_kinds) {
        list.add({.name = name.c_str(),
                  .radius = units(ballistics.phases[0].radius),
                  .lifetime = static_cast<float>(ballistics.lifetime_ticks) /
                              static_cast<float>(game.tick_rate),
                  .data = json_of(data)});
      }
      break;
    case VOLLEY_WEAPON:
      for (const Weapon& weapon : game.weapons) {
        list.add({.name = weapon.name.c_str(),
                  .bullet = weapon.pattern.bullet,
                  .data = json_of(weapon.data),
                  .magazine = weapon.handling.magazine,
                  .button = weapon.button});
      }
      break;
    case VOLLEY_CLASS:
      for (const PlayerClass& one : game.classes) {
        list.add({.name = one.name.c_str(),
                  .radius = units(one.radius),
                  .health = one.full_health,
                  .data = json_of(one.data)});
      }
      break;
    case VOLLEY_BUTTON:
      for (const std::string& name : game.buttons)
        list.add({.name = name.c_str(), .data = "{}", .button = 1U << list.count()});
      break;
  }
}

}  // namespace volley::client::c_api
