#include "client_stub/c_api/event_builder.hpp"

#include "client_stub/c_api/lists.hpp"

namespace volley::client::c_api {
namespace {

std::int32_t refusal_of(ShotEvent::Kind verdict) {
  switch (verdict) {
    case ShotEvent::Kind::cap: return VOLLEY_REFUSAL_CAP;
    case ShotEvent::Kind::cooldown: return VOLLEY_REFUSAL_COOLDOWN;
    case ShotEvent::Kind::dead: return VOLLEY_REFUSAL_DEAD;
    case ShotEvent::Kind::disconnected: return VOLLEY_REFUSAL_DISCONNECTED;
    case ShotEvent::Kind::predicted:
    case ShotEvent::Kind::confirmed: break;
  }
  return 0;
}

volley_event_type type_of(Message::Kind kind) {
  if (kind == Message::Kind::game) return VOLLEY_EVENT_MESSAGE;
  return kind == Message::Kind::value ? VOLLEY_EVENT_VALUE : VOLLEY_EVENT_RESULT;
}

}  // namespace

void EventBuilder::update(const Session& session) {
  events_.clear();
  if (const Client* client = session.client()) {
    const Replica& replica = *client->replica();
    const Screen screen = client->local_player()->screen();
    if (players_.empty() ||
        std::ranges::count(session.events(), Event::Kind::level, &Event::kind) > 0)
      start_level(replica);
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
      compare_occupant(static_cast<Seat>(seat), replica.players()[seat]);
      compare_health(static_cast<Seat>(seat), replica.players()[seat], screen);
    }
    add_kills(session);
    compare_entities(replica, screen);
    add_flashes(replica);
    add_shots(session, screen);
  }
  add_messages(session);
}

volley_event& EventBuilder::add(volley_event_type type, Vec position) {
  events_.push_back({.name = "",
                     .json = "",
                     .type = type,
                     .seat = VOLLEY_NO_SEAT,
                     .by_seat = VOLLEY_NO_SEAT,
                     .x = units(position.x),
                     .y = units(position.y)});
  return events_.back();
}

void EventBuilder::start_level(const Replica& replica) {
  players_.assign(replica.players().size(), {});
  entities_.clear();
  flashes_.clear();
  add(VOLLEY_EVENT_LEVEL).name = replica.game().level.c_str();
}

// A seat's vitals come in snapshots and its occupant's name on the reliable channel, in either
// order.
void EventBuilder::compare_occupant(Seat seat, const Player& player) {
  Shown& shown = players_[seat];
  const bool is_new = shown.occupants != player.occupants;
  if (shown.is_present && (is_new || !player.vitals.occupied)) {
    add(VOLLEY_EVENT_LEFT).seat = seat;
    shown = {.occupants = shown.occupants};
  }
  if (!is_new || !player.vitals.occupied) return;
  shown.is_present = true;
  shown.occupants = player.occupants;
  volley_event& event = add(VOLLEY_EVENT_JOINED);
  event.seat = seat;
  event.name = player.name.c_str();
}

void EventBuilder::compare_health(Seat seat, const Player& player, const Screen& screen) {
  Shown& shown = players_[seat];
  const int lost = std::exchange(shown.health, player.vitals.health) - player.vitals.health;
  const std::optional<Stance> stance = screen.stance_of(player);
  if (!stance) return;
  shown.position = stance->position;
  if (lost <= 0) return;
  volley_event& hit = add(VOLLEY_EVENT_HIT, shown.position);
  hit.category = VOLLEY_PLAYER;
  hit.seat = seat;
  hit.amount = lost;
}

void EventBuilder::add_kills(const Session& session) {
  for (const Event& told : session.events()) {
    // The event may belong to a level that is not shown yet and has more seats.
    if (told.kind != Event::Kind::killed || told.seat >= players_.size()) continue;
    volley_event& death = add(VOLLEY_EVENT_DEATH, players_[told.seat].position);
    death.category = VOLLEY_PLAYER;
    death.seat = told.seat;
    if (told.killer && *told.killer < players_.size()) death.by_seat = *told.killer;
  }
}

// Both lists are in the order of their ids.
void EventBuilder::compare_entities(const Replica& replica, const Screen& screen) {
  earlier_entities_.swap(entities_);
  entities_.clear();
  screen.for_each_entity([this](const Entity& entity) { entities_.push_back(entity); });

  auto now = entities_.begin();
  for (const Entity& before : earlier_entities_) {
    while (now != entities_.end() && now->id < before.id) ++now;
    if (now == entities_.end() || now->id != before.id) {
      // An entity that was not removed has only left the view.
      if (replica.was_removed(before.id)) add_entity(VOLLEY_EVENT_DEATH, before, replica.game());
    } else if (now->health < before.health) {
      add_entity(VOLLEY_EVENT_HIT, *now, replica.game());
      events_.back().amount = before.health - now->health;
    }
  }
}

void EventBuilder::add_entity(volley_event_type type, const Entity& entity,
                              const Definitions& game) {
  volley_event& event = add(type, entity.position);
  event.category = game.entity_kinds[entity.kind].is_pickup ? VOLLEY_PICKUP : VOLLEY_ENEMY;
  event.kind = public_kind(entity.kind, game);
  event.id = entity.id.value;
}

// Compares whole lists, since a flash that was lost and resent arrives after later ones.
void EventBuilder::add_flashes(const Replica& replica) {
  auto known = flashes_.begin();
  for (const Flash& flash : replica.flashes()) {
    while (known != flashes_.end() && order_of(*known) < order_of(flash)) ++known;
    if (known != flashes_.end() && order_of(*known) == order_of(flash)) continue;
    const bool is_beam = flash.shape == Flash::Shape::beam;
    volley_event& event = add(is_beam ? VOLLEY_EVENT_BEAM : VOLLEY_EVENT_BLAST, flash.from);
    event.kind = flash.kind;
    if (is_beam) {
      event.to_x = units(flash.to.x);
      event.to_y = units(flash.to.y);
    } else {
      event.radius = units(flash.to.x);
    }
  }
  flashes_.clear();
  std::ranges::copy(replica.flashes(), std::back_inserter(flashes_));
}

void EventBuilder::add_shots(const Session& session, const Screen& screen) {
  for (const ShotEvent& shot : session.shot_events()) {
    if (shot.kind == ShotEvent::Kind::confirmed) continue;
    volley_event& event =
        add(shot.kind == ShotEvent::Kind::predicted ? VOLLEY_EVENT_SHOT : VOLLEY_EVENT_SHOT_REFUSED,
            screen.own().position);
    event.id = shot.shot;
    event.kind = shot.weapon;
    event.reason = refusal_of(shot.kind);
  }
}

// Messages that arrive before the first snapshot are held until it, so that a caller handling one
// can always read the game.
void EventBuilder::add_messages(const Session& session) {
  if (!std::exchange(holds_messages_, session.client() == nullptr)) messages_.clear();
  std::ranges::copy(session.messages(), std::back_inserter(messages_));
  if (holds_messages_) return;
  for (const Message& message : messages_) {
    volley_event& event = add(type_of(message.kind));
    event.name = message.name.c_str();
    event.json = message.value.c_str();
  }
}

}  // namespace volley::client::c_api
