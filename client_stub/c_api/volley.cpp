// The exported functions: they check their arguments, and let no exception out.
#include "client_stub/c_api/volley.h"

#include <array>
#include <cmath>
#include <cstdio>

#include <boost/json/parse.hpp>

#include "client_stub/c_api/connection.hpp"
#include "client_stub/c_api/frame_lists.hpp"

using namespace volley;
using namespace volley::client;
using namespace volley::client::c_api;

struct volley_client {  // NOLINT(readability-identifier-naming): its name is C's.
  std::unique_ptr<Connection> connection;
  // These carry over from one session to the next.
  Impairment impairment;
  bool watches_pool = false;
  /// A fixed buffer, so that reporting an error cannot itself fail.
  std::array<char, 256> error{};
};

namespace {

volley_result report(volley_client& client, volley_result result, const char* why) {
  std::snprintf(client.error.data(), client.error.size(), "%s", why);
  return result;
}

template <class Call>
volley_result guarded(volley_client* client, Call call) noexcept {
  if (client == nullptr) return VOLLEY_BAD_ARGUMENT;
  try {
    call();
    return VOLLEY_OK;
  } catch (const Rejection& rejection) {
    return report(*client, rejection.result, rejection.what());
  } catch (const std::exception& failure) {
    return report(*client, VOLLEY_FAILED, failure.what());
  }
}

/// A short buffer is a routine result, so it is reported without throwing or allocating.
template <class Item, class Fill>
volley_result fill_list(volley_client* client, Item* items, size_t size, size_t capacity,
                        size_t* count, Fill fill) {
  size_t found = 0;
  const volley_result result = guarded(client, [&] {
    require(count != nullptr, "the count is null");
    List<Item> list(items, size, capacity);
    fill(list);
    found = list.count();
  });
  if (count != nullptr) *count = found;
  if (result != VOLLEY_OK || found <= capacity) return result;
  return report(*client, VOLLEY_SHORT_BUFFER, "the array is too short; the count is what it needs");
}

const Client* shown_by(const volley_client& client) {
  return client.connection ? client.connection->session().client() : nullptr;
}

template <class Item, class Fill, class... Arguments>
volley_result fill_shown(volley_client* client, Item* items, size_t size, size_t capacity,
                         size_t* count, Fill fill, Arguments... arguments) {
  return fill_list(client, items, size, capacity, count, [&](List<Item>& list) {
    if (const Client* shown = shown_by(*client)) fill(*shown, list, arguments...);
  });
}

template <class Struct>
void give_struct(const Struct& from, Struct* to, size_t size) {
  require_struct_size(size);
  write_struct(from, non_null(to, "the struct is null"), size);
}

bool is_in_session(volley_client& client) {
  return client.connection && client.connection->session().state() != Session::State::ended;
}

void require_no_session(volley_client& client) {
  require(!is_in_session(client), "a session is under way; call volley_leave first",
          VOLLEY_WRONG_STATE);
}

Connection& live_connection(volley_client& client) {
  require(is_in_session(client), "there is no session; call volley_join or volley_connect first",
          VOLLEY_WRONG_STATE);
  return *client.connection;
}

template <class... Arguments>
void start_connection(volley_client& client, Arguments... arguments) {
  require_no_session(client);
  client.connection = std::make_unique<Connection>(client.impairment, std::move(arguments)...);
  client.connection->session().watch_hits();
  if (client.watches_pool) client.connection->session().watch_pool(true);
}

link::ConnectToken token_from(const void* token, size_t size) {
  require(token != nullptr, "the token is null");
  constexpr const char* no_token = "that is no connect token, which is 2,048 bytes or their base64";
  require(size <= 2 * link::token_size, no_token);
  const auto decoded = link::from_base64({static_cast<const char*>(token), size});
  auto read = link::read_token(
      decoded ? *decoded : link::Bytes(static_cast<const std::uint8_t*>(token), size));
  if (!read) throw Rejection(VOLLEY_BAD_ARGUMENT, no_token);
  return std::move(*read);
}

std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

std::string label_from(std::string_view text, const char* what) {
  if (link::is_label(text)) return std::string(text);
  throw Rejection(VOLLEY_BAD_ARGUMENT, std::string("the ") + what +
                                           " must be at most 64 bytes of UTF-8, with no control "
                                           "characters");
}

Url server_from(const char* text) {
  constexpr std::string_view route = "/v1/join";
  std::optional<Url> url = Url::parse(non_null(text, "the URL is null"));
  if (!url) {
    throw Rejection(VOLLEY_BAD_ARGUMENT,
                    "the URL must be plain http://HOST:PORT; over HTTPS, fetch a token yourself "
                    "and call volley_connect");
  }
  if (url->prefix.ends_with(route)) url->prefix.resize(url->prefix.size() - route.size());
  return std::move(*url);
}

std::string api_key_from(const char* text) {
  std::string key(or_empty(text));
  require(std::ranges::all_of(key, [](char letter) { return letter > ' ' && letter <= '~'; }),
          "the API key must be one word of ASCII");
  return key;
}

link::Duration delay_from(double seconds, const char* otherwise) {
  require(seconds >= 0 && seconds <= 4, otherwise);
  return std::chrono::round<link::Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

const char* volley_version() { return VOLLEY_VERSION; }

volley_client* volley_create() { return new (std::nothrow) volley_client; }

void volley_destroy(volley_client* client) { delete client; }

const char* volley_error(const volley_client* client) {
  return client != nullptr ? client->error.data() : "the client is null";
}

volley_result volley_join(volley_client* client, const volley_join_options* options, size_t size) {
  return guarded(client, [&] {
    const volley_join_options given = read_struct(options, size);
    link::Ticket ticket{label_from(or_empty(given.room), "room"),
                        label_from(link::shortened_name(or_empty(given.name)), "name"),
                        label_from(or_empty(given.player), "player")};
    start_connection(*client, server_from(given.url), std::move(ticket),
                     api_key_from(given.api_key));
  });
}

volley_result volley_connect(volley_client* client, const void* token, size_t size) {
  return guarded(client, [&] { start_connection(*client, token_from(token, size)); });
}

volley_result volley_renew_token(volley_client* client, const void* token, size_t size) {
  return guarded(client, [&] { live_connection(*client).renew(token_from(token, size)); });
}

volley_result volley_leave(volley_client* client) {
  return guarded(client, [&] { live_connection(*client).leave(); });
}

volley_result volley_impair(volley_client* client, double latency, double jitter, double loss) {
  return guarded(client, [&] {
    require_no_session(*client);
    require(loss >= 0 && loss <= 1, "the loss must be from 0 to 1");
    client->impairment = {delay_from(latency, "the latency must be from 0 to 4 seconds"),
                          delay_from(jitter, "the jitter must be from 0 to 4 seconds"), loss};
  });
}

volley_result volley_set_input(volley_client* client, const volley_input* input, size_t size) {
  return guarded(client, [&] {
    const volley_input given = read_struct(input, size);
    for (const float number : {given.move_x, given.move_y, given.aim, given.aim_distance}) {
      require(std::isfinite(number), "the input has a number that is not finite");
    }
    require(given.buttons < 1U << max_buttons,
            "the input has a button that is no volley_button, nor one of a game's");
    // A game's loop need not check for a session that has just ended.
    if (client->connection) client->connection->set_input(given);
  });
}

volley_result volley_update(volley_client* client, double now) {
  return guarded(client, [&] {
    require(std::isfinite(now), "the time is not finite");
    if (client->connection) client->connection->update(now);
  });
}

volley_result volley_send(volley_client* client, const char* name, const char* json) {
  return guarded(client, [&] {
    require(name != nullptr && *name != '\0', "the message has no name");
    const std::string_view value =
        non_null(json, "the JSON is null; to send no value, give \"null\"");
    const std::string label = label_from(or_empty(name), "message's name");
    require(value.size() <= max_client_json_bytes, "the JSON is over 3,900 bytes");
    boost::json::error_code mistake;
    std::ignore = boost::json::parse(value, mistake);
    require(!mistake, "the value is not JSON; text needs its quotes");
    Session& session = live_connection(*client).session();
    require(session.state() == Session::State::playing,
            "messages can be sent only while the state is playing", VOLLEY_WRONG_STATE);
    require(session.send(label, value), "too many messages are waiting; try again later",
            VOLLEY_NOT_SENT);
  });
}

volley_result volley_watch_pool(volley_client* client, int32_t on) {
  return guarded(client, [&] {
    client->watches_pool = on != 0;
    if (client->connection) client->connection->session().watch_pool(on != 0);
  });
}

volley_result volley_get_status(volley_client* client, volley_status* status, size_t size) {
  return guarded(client, [&] {
    constexpr volley_status idle{.reason = "", .result = "", .drain_seconds = -1};
    give_struct(client->connection ? client->connection->status() : idle, status, size);
  });
}

volley_result volley_get_game(volley_client* client, volley_game* game, size_t size) {
  return guarded(client, [&] {
    const Client* shown = shown_by(*client);
    if (shown == nullptr)
      throw Rejection(VOLLEY_WRONG_STATE, "there is no game yet; wait for VOLLEY_EVENT_LEVEL");
    give_struct(game_of(*shown), game, size);
  });
}

volley_result volley_get_walls(volley_client* client, volley_wall* walls, size_t size,
                               size_t capacity, size_t* count) {
  return fill_shown(client, walls, size, capacity, count, list_walls);
}

volley_result volley_get_low_walls(volley_client* client, volley_wall* walls, size_t size,
                                   size_t capacity, size_t* count) {
  return fill_shown(client, walls, size, capacity, count, list_low_walls);
}

volley_result volley_get_kinds(volley_client* client, int32_t category, volley_kind* kinds,
                               size_t size, size_t capacity, size_t* count) {
  return fill_list(client, kinds, size, capacity, count, [&](List<volley_kind>& list) {
    require(category >= VOLLEY_PLAYER && category <= VOLLEY_BUTTON,
            "the category is no volley_category");
    if (const Client* shown = shown_by(*client))
      list_kinds(*shown, list, static_cast<volley_category>(category));
  });
}

volley_result volley_get_bullets(volley_client* client, volley_bullet* bullets, size_t size,
                                 size_t capacity, size_t* count) {
  return fill_shown(client, bullets, size, capacity, count, list_bullets);
}

volley_result volley_get_enemies(volley_client* client, volley_entity* enemies, size_t size,
                                 size_t capacity, size_t* count) {
  return fill_shown(client, enemies, size, capacity, count, list_entities, VOLLEY_ENEMY);
}

volley_result volley_get_pickups(volley_client* client, volley_entity* pickups, size_t size,
                                 size_t capacity, size_t* count) {
  return fill_shown(client, pickups, size, capacity, count, list_entities, VOLLEY_PICKUP);
}

volley_result volley_get_entities(volley_client* client, volley_entity* entities, size_t size,
                                  size_t capacity, size_t* count) {
  return fill_shown(client, entities, size, capacity, count, list_entities, VOLLEY_ENTITY);
}

volley_result volley_get_players(volley_client* client, volley_player* players, size_t size,
                                 size_t capacity, size_t* count) {
  return fill_shown(client, players, size, capacity, count, list_players);
}

volley_result volley_get_weapons(volley_client* client, volley_weapon* weapons, size_t size,
                                 size_t capacity, size_t* count) {
  return fill_shown(client, weapons, size, capacity, count, list_weapons);
}

volley_result volley_get_fields(volley_client* client, int32_t category, uint32_t id,
                                volley_field* fields, size_t size, size_t capacity, size_t* count) {
  return fill_list(client, fields, size, capacity, count, [&](List<volley_field>& list) {
    require(category == VOLLEY_PLAYER || category == VOLLEY_ENEMY || category == VOLLEY_PICKUP ||
                category == VOLLEY_ENTITY,
            "only players, enemies, pickups and entities have fields");
    if (const Client* shown = shown_by(*client))
      list_fields(*shown, list, static_cast<volley_category>(category), id);
  });
}

volley_result volley_get_values(volley_client* client, volley_value* values, size_t size,
                                size_t capacity, size_t* count) {
  return fill_shown(client, values, size, capacity, count, list_values);
}

volley_result volley_get_events(volley_client* client, volley_event* events, size_t size,
                                size_t capacity, size_t* count) {
  return fill_list(client, events, size, capacity, count, [&](List<volley_event>& list) {
    if (!client->connection) return;
    for (const volley_event& event : client->connection->events()) list.add(event);
  });
}
