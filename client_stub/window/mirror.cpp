#include "client_stub/window/mirror.hpp"

#include <algorithm>
#include <stdexcept>

namespace volley::window {

void Mirror::check(volley_result result) const {
  if (result != VOLLEY_OK) throw std::runtime_error(volley_error(client_.get()));
}

template <class Item, class Getter, class... Arguments>
void Mirror::read(std::vector<Item>& items, Getter get, Arguments... arguments) {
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

void Mirror::join() {
  const volley_join_options options{.url = settings_.url.c_str(),
                                    .room = settings_.room.c_str(),
                                    .name = settings_.name.c_str(),
                                    .api_key = settings_.api_key.c_str()};
  check(volley_join(client_.get(), &options, sizeof options));
}

void Mirror::update(const volley_input& input, double now) {
  volley_client* client = client_.get();
  check(volley_set_input(client, &input, sizeof input));
  check(volley_update(client, now));

  check(volley_get_status(client, &status, sizeof status));
  if (volley_get_game(client, &game, sizeof game) != VOLLEY_OK) game = {};
  read(events, volley_get_events);
  if (std::ranges::count(events, VOLLEY_EVENT_LEVEL, &volley_event::type) > 0)
    read(walls, volley_get_walls);
  // Reading the kinds in every frame is cheap, and saves copying their names.
  read(enemy_kinds, volley_get_kinds, VOLLEY_ENEMY);
  read(pickup_kinds, volley_get_kinds, VOLLEY_PICKUP);
  read(bullets, volley_get_bullets);
  read(enemies, volley_get_enemies);
  read(pickups, volley_get_pickups);
  read(players, volley_get_players);
  read(values, volley_get_values);
}

bool Mirror::send(const char* name, const std::string& json) {
  return volley_send(client_.get(), name, json.c_str()) == VOLLEY_OK;
}

const volley_player* Mirror::player(int seat) const {
  const auto found = std::ranges::find(players, seat, &volley_player::seat);
  return found != players.end() ? &*found : nullptr;
}

}  // namespace volley::window
