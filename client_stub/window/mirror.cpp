#include "client_stub/window/mirror.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <boost/json/parse.hpp>

namespace volley::window {

void Mirror::check(volley_result result) const {
  if (result != VOLLEY_OK) throw std::runtime_error(volley_error(client_.get()));
}

template <class Item, class Getter, class... Arguments>
void Mirror::read(std::vector<Item>& items, Getter get, Arguments... arguments) const {
  std::size_t count = items.capacity();
  volley_result result = VOLLEY_SHORT_BUFFER;
  while (result == VOLLEY_SHORT_BUFFER) {
    items.resize(count);
    result = get(client_.get(), arguments..., items.data(), sizeof(Item), items.size(), &count);
  }
  check(result);
  items.resize(count);
}

Mirror::Mirror(const Settings& settings)
    : settings_(settings), client_(volley_create(), volley_destroy) {
  check(volley_impair(client_.get(), settings.latency_seconds, settings.jitter_seconds,
                      settings.loss));
  check(volley_watch_pool(client_.get(), 1));
}

// Reading the kinds in every frame is cheap, and saves copying their names.
void Mirror::read_kinds(std::vector<volley_kind>& kinds, volley_category category, bool is_new) {
  read(kinds, volley_get_kinds, category);
  for (int kind = 0; is_new && kind < std::ssize(kinds); ++kind) {
    boost::json::error_code absent;
    const boost::json::value data = boost::json::parse(kinds[kind].data, absent);
    const boost::json::value* tint = data.find_pointer("/tint", absent);
    const boost::json::string* text = tint != nullptr ? tint->if_string() : nullptr;
    Colour colour;
    if (text != nullptr && text->size() == 7 && text->starts_with('#') &&
        std::from_chars(text->begin() + 1, text->end(), colour.rgb, 16).ptr == text->end())
      tints_[{category, kind}] = colour;
  }
}

Colour Mirror::tint(std::int32_t category, int kind, Colour usual) const {
  const auto found = tints_.find({category, kind});
  return found != tints_.end() ? found->second : usual;
}

const std::vector<volley_field>& Mirror::fields(volley_category category, std::uint32_t id) const {
  read(fields_, volley_get_fields, category, id);
  return fields_;
}

void Mirror::join() {
  const volley_join_options options{.url = settings_.url.c_str(),
                                    .room = settings_.room.c_str(),
                                    .name = settings_.name.c_str(),
                                    .api_key = settings_.api_key.c_str(),
                                    .is_spectator = settings_.spectates ? 1 : 0};
  followed_ = VOLLEY_NO_SEAT;
  check(volley_join(client_.get(), &options, sizeof options));
}

void Mirror::update(const volley_input& input, double now) {
  volley_client* client = client_.get();
  check(volley_set_input(client, &input, sizeof input));
  check(volley_update(client, now));

  check(volley_get_status(client, &status, sizeof status));
  if (volley_get_game(client, &game, sizeof game) != VOLLEY_OK) game = {};
  read(events, volley_get_events);
  const bool is_new = std::ranges::count(events, VOLLEY_EVENT_LEVEL, &volley_event::type) > 0;
  if (is_new) {
    read(walls, volley_get_walls);
    read(low_walls, volley_get_low_walls);
    tints_.clear();
  }
  read_kinds(enemy_kinds, VOLLEY_ENEMY, is_new);
  read_kinds(pickup_kinds, VOLLEY_PICKUP, is_new);
  read_kinds(entity_kinds, VOLLEY_ENTITY, is_new);
  read_kinds(bullet_kinds, VOLLEY_BULLET, is_new);
  read_kinds(weapon_kinds, VOLLEY_WEAPON, is_new);
  read_kinds(classes, VOLLEY_CLASS, is_new);
  read_kinds(buttons, VOLLEY_BUTTON, is_new);
  read(bullets, volley_get_bullets);
  read(enemies, volley_get_enemies);
  read(pickups, volley_get_pickups);
  read(entities, volley_get_entities);
  read(weapons, volley_get_weapons);
  read(players, volley_get_players);
  read(values, volley_get_values);
}

bool Mirror::send(const char* name, const std::string& json) {
  return volley_send(client_.get(), name, json.c_str()) == VOLLEY_OK;
}

void Mirror::follow_next() {
  if (game.is_spectator == 0 || status.state == VOLLEY_ENDED) return;
  const auto next = std::ranges::upper_bound(players, followed_, {}, &volley_player::seat);
  followed_ = next != players.end() ? next->seat : VOLLEY_NO_SEAT;
  check(volley_follow(client_.get(), followed_));
}

const volley_player* Mirror::player(int seat) const {
  const auto found = std::ranges::find(players, seat, &volley_player::seat);
  return found != players.end() ? &*found : nullptr;
}

}  // namespace volley::window
