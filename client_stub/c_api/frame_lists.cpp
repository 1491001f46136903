#include "client_stub/c_api/frame_lists.hpp"

#include <array>
#include <cmath>

#include "protocol/link/ticket.hpp"

namespace volley::client::c_api {
namespace {

static_assert(VOLLEY_MOVEMENT_LOB == static_cast<int>(Movement::lob) &&
                  VOLLEY_MOVEMENT_CURVE == static_cast<int>(Movement::curve),
              "volley_movement follows the wire's values");

static_assert(VOLLEY_FIELD_TEXT == static_cast<int>(FieldDefinition::Type::text),
              "volley_field_type follows the wire's values");

std::uint8_t allegiance_of(Seat seat, const Replica& replica) {
  const Seat own = replica.game().own_seat;
  if (seat == own) return VOLLEY_OWN;
  return replica.allegiance_of(seat).side == replica.allegiance_of(own).side ? 0 : VOLLEY_HOSTILE;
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

std::uint32_t flags_of(const EntityKind& kind) {
  std::uint32_t flags = kind.is_sensor ? VOLLEY_SENSOR : 0;
  if (kind.blocks.bodies) flags |= VOLLEY_BLOCKS_BODIES;
  if (kind.blocks.bullets) flags |= VOLLEY_BLOCKS_BULLETS;
  return flags;
}

// A value that its field cannot have reads as the field's default.
volley_field field_of(const FieldDefinition& field, const FieldValue* sent) {
  using Type = FieldDefinition::Type;
  volley_field item{.name = field.name.c_str(),
                    .text = "",
                    .type = static_cast<std::int32_t>(field.type),
                    .is_private = field.is_owners ? 1 : 0};
  if (field.type == Type::text) {
    item.text = (sent != nullptr && link::is_label(sent->bytes()) ? *sent : field.initial).c_str();
    return item;
  }
  item.number = (sent != nullptr ? *sent : field.initial).number();
  if (field.type == Type::choice) {
    const bool is_listed =
        item.number >= 0 && item.number < static_cast<double>(field.choices.size());
    if (!is_listed) item.number = field.initial.number();
    item.text = field.choices[static_cast<std::size_t>(item.number)].c_str();
  }
  return item;
}

float share_of(int part, int whole) {
  return whole > 0 ? std::min(static_cast<float>(part) / static_cast<float>(whole), 1.0F) : 0;
}

// How many ticks the seat has had its occupant. Negative if it has none.
std::int32_t ticks_occupied(const Player& player, Tick now) {
  if (!player.vitals.occupied) return -1;
  // The rules can fire for a player as they join, which is before their first tick.
  return player.is_named ? now + 1 - player.joined : INT32_MAX;
}

}  // namespace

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
  for (int seat = max_seats; seat <= no_seat; ++seat)
    allegiances[seat] = allegiance_of(static_cast<Seat>(seat), replica);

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
          is_players(bullet.seat) &&
          screen.own_time().tick - bullet.course_tick > occupied_ticks[bullet.seat];
      const Seat seat = shooter_has_left && !bullet.is_predicted ? no_seat : bullet.seat;
      item.seat = public_seat(seat);
      item.flags = allegiances[seat];
      if (bullet.is_predicted) item.flags |= VOLLEY_PREDICTED;
    });
  });
}

void list_entities(const Client& client, List<volley_entity>& list, volley_category category) {
  const Replica& replica = *client.replica();
  const Definitions& game = replica.game();
  const Allegiance own = replica.allegiance_of(game.own_seat);
  client.local_player()->screen().for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (category_of(kind) != category) return;
    const Seat owner = replica.owner_of(entity.id).value_or(no_seat);
    std::uint32_t flags = flags_of(kind);
    if (owner == game.own_seat) flags |= VOLLEY_OWN;
    const Allegiance allegiance = replica.allegiance_of(entity.id, entity.kind);
    const int team = allegiance.team - Allegiance::of_team(0).team;
    if (category != VOLLEY_PICKUP && own.is_foe_of(allegiance)) flags |= VOLLEY_HOSTILE;
    list.add({.x = units(entity.position.x),
              .y = units(entity.position.y),
              .angle = radians(angle_of(entity.facing)),
              .radius = units(kind.radius),
              .id = entity.id.value,
              .kind = public_kind(entity.kind, game),
              .health = entity.health,
              .width = 2 * units(kind.half.x),
              .height = 2 * units(kind.half.y),
              .seat = public_seat(owner),
              .flags = flags,
              .team = team >= 0 && team < std::ssize(game.teams) ? team : -1});
  });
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
    if (vitals.seat == replica.game().own_seat ? is_dashing : vitals.is_dashing)
      flags |= VOLLEY_DASHING;
    const Replica::Build build = replica.build_of(vitals.seat);
    list.add({.x = units(stance.position.x),
              .y = units(stance.position.y),
              .angle = radians(stance.aim),
              .radius = units(build.radius),
              .name = player.name.c_str(),
              .seat = vitals.seat,
              .team = vitals.team < replica.game().teams.size() ? vitals.team : 0,
              .health = vitals.health,
              .kills = vitals.kills,
              .deaths = vitals.deaths,
              .flags = flags,
              .player_class = static_cast<std::int32_t>(build.player_class),
              .full_health = build.full_health});
  }
}

void list_weapons(const Client& client, List<volley_weapon>& list) {
  for (const Arm& arm : client.local_player()->prediction().own().arms) {
    const Handling& rules = client.replica()->game().weapons[arm.weapon].handling;
    const HandlingState& state = arm.handling;
    list.add({.kind = arm.weapon,
              .is_selected = state.is_stowed ? 0 : 1,
              .ammo = std::max(rules.magazine - state.spent, 0),
              .reserve = rules.reserve ? std::max(*rules.reserve - state.drawn, 0) : -1,
              .reload = share_of(state.reload_ticks_left, rules.reload_ticks),
              .charge = share_of(state.charged_ticks, rules.charge_ticks)});
  }
}

void list_fields(const Client& client, List<volley_field>& list, volley_category category,
                 std::uint32_t id) {
  const Replica& replica = *client.replica();
  const Definitions& game = replica.game();
  const auto add_all = [&](const std::vector<FieldDefinition>& fields, wire::FieldKey key,
                           bool is_own) {
    for (const FieldDefinition& field : fields) {
      if (is_own || !field.is_owners) list.add(field_of(field, replica.fields().find(key)));
      ++key.slot;
    }
  };
  if (category == VOLLEY_PLAYER) {
    if (id >= replica.players().size() || !replica.players()[id].vitals.occupied) return;
    const auto seat = static_cast<Seat>(id);
    const std::size_t index = replica.build_of(seat).player_class;
    add_all(game.classes[index].fields, wire::FieldKey::of(seat, 0, index), seat == game.own_seat);
  } else if (const std::optional<Entity> entity =
                 client.local_player()->screen().find_entity({id})) {
    add_all(game.entity_kinds[entity->kind].fields, wire::FieldKey::of(entity->id, 0),
            replica.owner_of(entity->id) == game.own_seat);
  }
}

void list_values(const Client& client, List<volley_value>& list) {
  for (const auto& [name, json] : client.values()) list.add({name.c_str(), json.c_str()});
}

}  // namespace volley::client::c_api
