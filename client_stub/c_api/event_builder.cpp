#include "client_stub/c_api/event_builder.hpp"

#include <ranges>

#include "client_stub/c_api/game_lists.hpp"

namespace volley::client::c_api {
namespace {

std::int32_t refusal_of(ShotEvent::Kind verdict) {
  switch (verdict) {
    case ShotEvent::Kind::cap: return VOLLEY_REFUSAL_CAP;
    case ShotEvent::Kind::cooldown: return VOLLEY_REFUSAL_COOLDOWN;
    case ShotEvent::Kind::dead: return VOLLEY_REFUSAL_DEAD;
    case ShotEvent::Kind::disconnected: return VOLLEY_REFUSAL_DISCONNECTED;
    case ShotEvent::Kind::rules: return VOLLEY_REFUSAL_RULES;
    case ShotEvent::Kind::predicted:
    case ShotEvent::Kind::confirmed: break;
  }
  return 0;
}

void attribute(volley_event& event, const Attribution& by, const Definitions& game) {
  event.amount = by.damage;
  event.bullet = by.bullet ? *by.bullet : -1;
  if (by.seat && *by.seat < game.seats) {
    event.by_seat = *by.seat;
    event.by_category = VOLLEY_PLAYER;
  }
  if (by.kind && *by.kind < game.entity_kinds.size()) {
    event.by_id = by.id.value;
    event.by_category = category_of(game.entity_kinds[*by.kind]);
    event.by_kind = public_kind(*by.kind, game);
  }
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
      if (const auto stance = screen.stance_of(replica.players()[seat]))
        players_[seat].position = stance->position;
    }
    std::ranges::copy(session.hits(), std::back_inserter(waiting_hits_));
    add_hits(replica.game(), screen.entity_time().tick);
    add_kills(session, replica.game());
    compare_entities(replica, screen);
    add_flashes(replica);
    add_shots(session, screen, replica.game());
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
  waiting_hits_.clear();
  predicted_beams_.clear();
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

// A fatal hit on an entity waits for its death, of which it becomes the cause.
void EventBuilder::add_hits(const Definitions& game, Tick entity_tick) {
  std::erase_if(waiting_hits_, [&](const HitReport& hit) {
    if (hit.is_on_player) {
      if (hit.target >= players_.size()) return true;
      volley_event& event = add(VOLLEY_EVENT_HIT, players_[hit.target].position);
      event.category = VOLLEY_PLAYER;
      event.seat = static_cast<std::int32_t>(hit.target);
      attribute(event, hit.by, game);
      return true;
    }
    const std::int32_t age = entity_tick - hit.tick;
    const auto entity = std::ranges::lower_bound(entities_, EntityId{hit.target}, {}, &Entity::id);
    if (hit.is_fatal || age < 0 || entity == entities_.end() || entity->id.value != hit.target)
      return std::abs(age) > HitReport::max_age_ticks;
    attribute(add_entity(VOLLEY_EVENT_HIT, *entity, game), hit.by, game);
    return true;
  });
}

void EventBuilder::add_kills(const Session& session, const Definitions& game) {
  for (const Event& told : session.events()) {
    // The event may belong to a level that is not shown yet and has more seats.
    if (told.kind != Event::Kind::killed || told.seat >= players_.size()) continue;
    volley_event& death = add(VOLLEY_EVENT_DEATH, players_[told.seat].position);
    death.category = VOLLEY_PLAYER;
    death.seat = told.seat;
    attribute(death, told.by, game);
  }
}

// Both lists are in the order of their ids.
void EventBuilder::compare_entities(const Replica& replica, const Screen& screen) {
  const Definitions& game = replica.game();
  earlier_entities_.swap(entities_);
  entities_.clear();
  screen.for_each_entity([this](const Entity& entity) { entities_.push_back(entity); });

  auto now = entities_.begin();
  for (const Entity& before : earlier_entities_) {
    while (now != entities_.end() && now->id < before.id) ++now;
    // An entity that was not removed has only left the view.
    if ((now != entities_.end() && now->id == before.id) || !replica.was_removed(before.id))
      continue;
    const auto is_its = [&](const HitReport& hit) { return hit.target == before.id.value; };
    Attribution cause;
    for (const HitReport& hit : waiting_hits_ | std::views::filter(is_its)) {
      if (hit.is_fatal) {
        cause = hit.by;
      } else {
        attribute(add_entity(VOLLEY_EVENT_HIT, before, game), hit.by, game);
      }
    }
    attribute(add_entity(VOLLEY_EVENT_DEATH, before, game), cause, game);
  }
}

volley_event& EventBuilder::add_entity(volley_event_type type, const Entity& entity,
                                       const Definitions& game) {
  volley_event& event = add(type, entity.position);
  event.category = category_of(game.entity_kinds[entity.kind]);
  event.kind = public_kind(entity.kind, game);
  event.id = entity.id.value;
  return event;
}

// Compares whole lists, since a flash that was lost and resent arrives after later ones.
void EventBuilder::add_flashes(const Replica& replica) {
  auto known = flashes_.begin();
  for (const Flash& flash : replica.flashes()) {
    while (known != flashes_.end() && order_of(*known) < order_of(flash)) ++known;
    if (known != flashes_.end() && order_of(*known) == order_of(flash)) continue;
    const bool is_beam = flash.shape == Flash::Shape::beam;
    if (is_beam && take_prediction_of(flash, replica.game())) continue;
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

// A late input moves a shot by as far as the player goes meanwhile. One that the rules have turned
// is told again.
bool EventBuilder::take_prediction_of(const Flash& flash, const Definitions& game) {
  const auto found = std::ranges::find_if(predicted_beams_, [&](const PredictedBeam& beam) {
    const std::int64_t delay = std::abs(flash.tick - beam.tick);
    const Vec way = flash.to - flash.from;
    const bool is_aimed_alike =
        is_within(way - polar(length_of(way), beam.angle), length_of(way) / 16 + Fixed::units(1));
    return beam.kind == flash.kind && is_aimed_alike && delay <= game.tick_rate / 4 + 1 &&
           length_of(flash.from - beam.from).raw <=
               game.top_player_speed().raw * (delay + 1) + Fixed::one;
  });
  if (found == predicted_beams_.end()) return false;
  predicted_beams_.erase(found);
  return true;
}

void EventBuilder::add_beams(const ShotEvent& shot, const Screen& screen, const Definitions& game) {
  const Launch& launch = shot.launch;
  const Motion& motion = game.bullet_kinds[launch.kind].ballistics.phases[0];
  if (motion.beam == Beam::none) return;
  std::erase_if(predicted_beams_, [&](const PredictedBeam& beam) {
    return shot.tick - beam.tick > Flash::max_age_ticks;
  });
  for (std::uint8_t pellet = 0; pellet < shot.pellets; ++pellet) {
    const Vec to = screen.end_of_beam(motion, launch.origin, launch.fan.angle_of(pellet));
    volley_event& event = add(VOLLEY_EVENT_BEAM, launch.origin);
    event.kind = launch.kind;
    event.id = shot.shot;
    event.seat = game.own_seat;
    event.to_x = units(to.x);
    event.to_y = units(to.y);
    predicted_beams_.push_back(
        {launch.tick, launch.origin, launch.fan.angle_of(pellet), launch.kind});
  }
}

void EventBuilder::add_shots(const Session& session, const Screen& screen,
                             const Definitions& game) {
  for (const ShotEvent& shot : session.shot_events()) {
    if (shot.kind == ShotEvent::Kind::confirmed) continue;
    volley_event& event =
        add(shot.kind == ShotEvent::Kind::predicted ? VOLLEY_EVENT_SHOT : VOLLEY_EVENT_SHOT_REFUSED,
            screen.own().position);
    event.id = shot.shot;
    event.kind = shot.weapon;
    event.reason = refusal_of(shot.kind);
    if (shot.kind != ShotEvent::Kind::predicted) continue;
    if (shot.pellets == 0) event.reason = VOLLEY_REFUSAL_CAP;
    // The shot may belong to the level before.
    if (shot.launch.kind < game.bullet_kinds.size()) add_beams(shot, screen, game);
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
