#include "client_stub/c_api/frame_lists.hpp"

#include "client_stub/c_api/bullet_items.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::client::c_api {
namespace {

static_assert(VOLLEY_FIELD_TEXT == static_cast<int>(FieldDefinition::Type::text),
              "volley_field_type follows the wire's values");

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

}  // namespace

void list_entities(const Client& client, List<volley_entity>& list, volley_category category) {
  const Replica& replica = *client.replica();
  const Definitions& game = replica.game();
  const Allegiance own =
      game.is_spectator ? Allegiance::of_team(0) : replica.allegiance_of(game.own_seat);
  client.local_player()->screen().for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (category_of(kind) != category) return;
    const Seat owner = replica.owner_of(entity.id).value_or(no_seat);
    std::uint32_t flags = flags_of(kind);
    if (owner == game.own_seat) flags |= VOLLEY_OWN;
    const Allegiance allegiance = replica.allegiance_of(entity.id, entity.kind);
    const int team = allegiance.team - Allegiance::of_team(0).team;
    const bool is_foe = game.is_spectator && is_players(owner)
                            ? allegiance_flags(owner, replica) != 0
                            : own.is_foe_of(allegiance);
    if (category != VOLLEY_PICKUP && is_foe) flags |= VOLLEY_HOSTILE;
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
    std::uint32_t flags = allegiance_flags(vitals.seat, replica);
    if (player.is_bot) flags |= VOLLEY_BOT;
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
