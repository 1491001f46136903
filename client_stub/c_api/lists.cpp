#include "client_stub/c_api/lists.hpp"

#include <array>
#include <cmath>

namespace volley::client::c_api {
namespace {

static_assert(VOLLEY_MOVEMENT_LOB == static_cast<int>(Movement::lob) &&
                  VOLLEY_MOVEMENT_CONE == static_cast<int>(Movement::cone),
              "volley_movement follows the wire's values");

std::uint8_t allegiance_of(Seat seat, const Replica& replica) {
  const Definitions& game = replica.game();
  if (seat == game.own_seat) return VOLLEY_OWN;
  const auto team_of = [&](Seat one) { return replica.players()[one].vitals.team; };
  const bool is_friend =
      !game.teams.empty() && !game.friendly_fire && team_of(seat) == team_of(game.own_seat);
  return is_friend ? 0 : VOLLEY_HOSTILE;
}

volley_bullet phase_of(const Bullet& bullet) {
  const Motion& motion = *bullet.motion;
  return {.radius = units(motion.radius),
          .length = units(motion.movement == Movement::cone ? motion.extent : motion.blade),
          .arc = radians(motion.arc),
          .kind = bullet.kind,
          .phase = bullet.phase,
          .movement = static_cast<std::uint8_t>(motion.movement)};
}

void list_entities(const Client& client, bool wants_pickups, List<volley_entity>& list) {
  const Definitions& game = client.replica()->game();
  client.local_player()->screen().for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (kind.is_pickup != wants_pickups) return;
    list.add({.x = units(entity.position.x),
              .y = units(entity.position.y),
              .angle = radians(angle_of(entity.facing)),
              .radius = units(kind.radius),
              .id = entity.id.value,
              .kind = public_kind(entity.kind, game),
              .health = entity.health});
  });
}

// How many ticks the seat has had its occupant. Negative if it has none.
std::int32_t ticks_occupied(const Player& player, Tick now) {
  if (!player.vitals.occupied) return -1;
  // The rules can fire for a player as they join, which is before their first tick.
  return player.is_named ? now + 1 - player.joined : INT32_MAX;
}

}  // namespace

std::int32_t public_kind(EntityKindIndex kind, const Definitions& game) {
  const std::vector<EntityKind>& kinds = game.entity_kinds;
  return static_cast<std::int32_t>(std::ranges::count(
      kinds.begin(), kinds.begin() + kind, kinds[kind].is_pickup, &EntityKind::is_pickup));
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
          .player_health = game.full_health,
          .player_radius = units(game.player.radius),
          .width = units(game.arena.size().x),
          .height = units(game.arena.size().y),
          .view_width = units(view.x),
          .view_height = units(view.y)};
}

void list_walls(const Client& client, List<volley_wall>& list) {
  for (const auto& [low, high] : client.replica()->game().arena.walls()) {
    list.add({units(low.x), units(low.y), units(high.x - low.x), units(high.y - low.y)});
  }
}

void list_kinds(const Client& client, volley_category category, List<volley_kind>& list) {
  const Definitions& game = client.replica()->game();
  switch (category) {
    case VOLLEY_PLAYER:
      for (const std::string& team : game.teams) list.add({.name = team.c_str()});
      break;
    case VOLLEY_ENEMY:
    case VOLLEY_PICKUP:
      for (const EntityKind& kind : game.entity_kinds) {
        if (kind.is_pickup != (category == VOLLEY_PICKUP)) continue;
        list.add(
            {.name = kind.name.c_str(), .radius = units(kind.radius), .health = kind.full_health});
      }
      break;
    case VOLLEY_BULLET:
      for (const auto& [name, ballistics] : game.bullet_kinds) {
        list.add({.name = name.c_str(),
                  .radius = units(ballistics.phases[0].radius),
                  .lifetime = static_cast<float>(ballistics.lifetime_ticks) /
                              static_cast<float>(game.tick_rate)});
      }
      break;
    case VOLLEY_WEAPON:
      for (const Weapon& weapon : game.weapons) {
        list.add({.name = weapon.name.c_str(), .bullet = weapon.pattern.bullet});
      }
      break;
  }
}

// Flattened, since a call for each bullet would cost as much as all the rest.
[[gnu::flatten]] void list_bullets(const Client& client, List<volley_bullet>& list) {
  const Replica& replica = *client.replica();
  const Screen screen = client.local_player()->screen();
  const auto tick_rate = static_cast<float>(replica.game().tick_rate);
  const float tick_seconds = 1 / tick_rate;
  const float into_tick = static_cast<float>(screen.own_time().moment) / whole_tick;
  std::array<std::uint8_t, no_seat + 1> allegiances{};
  std::array<std::int32_t, no_seat + 1> occupied_ticks{};
  for (int seat = 0; seat < replica.game().seats; ++seat) {
    allegiances[seat] = allegiance_of(static_cast<Seat>(seat), replica);
    occupied_ticks[seat] = ticks_occupied(replica.players()[seat], screen.own_time().tick);
  }
  allegiances[no_seat] = VOLLEY_HOSTILE;

  // Consecutive bullets are mostly of one kind, so the fields that come from the phase are reused.
  const Motion* phase = nullptr;
  volley_bullet like{};
  screen.for_each_bullet([&](const Bullet& bullet) {
    if (std::exchange(phase, bullet.motion) != bullet.motion) like = phase_of(bullet);
    list.add(like, [&](volley_bullet& item) {
      item.x = units(bullet.position.x);
      item.y = units(bullet.position.y);
      item.angle = radians(bullet.angle);
      item.speed =
          std::sqrt(static_cast<float>(dot(bullet.step, bullet.step))) * (tick_rate / Fixed::one);
      item.height = units(bullet.height);
      item.age = (static_cast<float>(bullet.age) + into_tick) * tick_seconds;
      item.id = bullet.id.value;
      const bool shooter_has_left =
          screen.own_time().tick - bullet.course_tick > occupied_ticks[bullet.seat];
      const Seat seat = shooter_has_left && !bullet.is_predicted ? no_seat : bullet.seat;
      item.seat = public_seat(seat);
      item.flags = allegiances[seat];
      if (bullet.is_predicted) item.flags |= VOLLEY_PREDICTED;
    });
  });
}

void list_enemies(const Client& client, List<volley_entity>& list) {
  list_entities(client, false, list);
}

void list_pickups(const Client& client, List<volley_entity>& list) {
  list_entities(client, true, list);
}

void list_players(const Client& client, List<volley_player>& list) {
  const Replica& replica = *client.replica();
  const Screen screen = client.local_player()->screen();
  const bool is_dashing = client.local_player()->prediction().own().dash.moving();
  for (const Player& player : replica.players()) {
    const wire::Vitals& vitals = player.vitals;
    if (!vitals.occupied) continue;
    const std::optional<Stance> seen = screen.stance_of(player);
    const Stance stance = seen.value_or(Stance{});
    std::uint32_t flags = allegiance_of(vitals.seat, replica);
    if (seen) flags |= VOLLEY_IN_VIEW;
    if (vitals.invulnerable) flags |= VOLLEY_INVULNERABLE;
    if (is_dashing && vitals.seat == replica.game().own_seat) flags |= VOLLEY_DASHING;
    list.add({.x = units(stance.position.x),
              .y = units(stance.position.y),
              .angle = radians(stance.aim),
              .radius = units(replica.game().player.radius),
              .name = player.name.c_str(),
              .seat = vitals.seat,
              .team = vitals.team < replica.game().teams.size() ? vitals.team : 0,
              .health = vitals.health,
              .kills = vitals.kills,
              .deaths = vitals.deaths,
              .flags = flags});
  }
}

void list_values(const Client& client, List<volley_value>& list) {
  for (const auto& [name, json] : client.values()) list.add({name.c_str(), json.c_str()});
}

}  // namespace volley::client::c_api
