// The exported functions, which check their arguments.
#include "client_stub/c_api/volley.h"

#include <cmath>

#include "client_stub/c_api/bullet_items.hpp"
#include "client_stub/c_api/frame_lists.hpp"
#include "client_stub/c_api/handle.hpp"
#include "client_stub/c_api/platform.hpp"
#include "protocol/link/ticket.hpp"

using namespace volley;
using namespace volley::client;
using namespace volley::client::c_api;

Outcome volley::client::c_api::start_session(volley_client& client, Connection::Tokens tokens) {
  if (const Outcome busy = check({no_session(client)}); busy.failed()) return busy;
  if (!client.uses_own_transport && !client.system_network)
    client.system_network = system_network();
  const bool uses_system = !client.uses_own_transport && client.system_network;
  client.connection =
      std::make_unique<Connection>(uses_system ? *client.system_network : client.host_network,
                                   client.impairment, std::move(tokens));
  client.connection->session().watch_hits();
  if (client.watches_pool) client.connection->session().watch_pool(true);
  return {};
}

namespace {

template <class Item, class Fill>
volley_result fill_list(volley_client* client, Item* items, size_t size, size_t capacity,
                        size_t* count, Requirement requirement, Fill fill) {
  if (count != nullptr) *count = 0;
  return guarded(client, [&] {
    const Outcome checked =
        check({{count != nullptr, "the count is null"},
               {items != nullptr || capacity == 0, "the array is null, and its capacity is not 0"},
               struct_size(size),
               requirement});
    if (count == nullptr || checked.failed()) return checked;
    List<Item> list(items, size, capacity);
    fill(list);
    *count = list.count();
    return check({{*count <= capacity, "the array is too short; the count is what it needs",
                   VOLLEY_SHORT_BUFFER}});
  });
}

const Client* shown_by(const volley_client& client) {
  return client.connection ? client.connection->session().client() : nullptr;
}

template <class Item, class Fill, class... Arguments>
volley_result fill_shown(volley_client* client, Item* items, size_t size, size_t capacity,
                         size_t* count, Fill fill, Arguments... arguments) {
  return fill_list(client, items, size, capacity, count, {}, [&](List<Item>& list) {
    if (const Client* shown = shown_by(*client)) fill(*shown, list, arguments...);
  });
}

template <class Struct, class Make>
Outcome give_struct(Struct* to, size_t size, Make make) {
  const Outcome checked = check({struct_size(size), {to != nullptr, "the struct is null"}});
  if (to != nullptr && !checked.failed()) write_struct(make(), to, size);
  return checked;
}

Requirement a_session(const volley_client& client) {
  return {client.is_in_session(), "there is no session; call volley_join or volley_connect first",
          VOLLEY_WRONG_STATE};
}

template <class Use>
Outcome with_token(const void* token, size_t size, Use use) {
  constexpr Outcome no_token{VOLLEY_BAD_ARGUMENT,
                             "that is no connect token, which is 2,048 bytes or their base64"};
  if (token == nullptr) return {VOLLEY_BAD_ARGUMENT, "the token is null"};
  if (size > 2 * link::token_size) return no_token;
  const auto decoded = link::from_base64({static_cast<const char*>(token), size});
  auto read = link::read_token(
      decoded ? *decoded : link::Bytes(static_cast<const std::uint8_t*>(token), size));
  return read ? use(std::move(*read)) : no_token;
}

link::Duration duration_of(double seconds) {
  return std::chrono::round<link::Duration>(std::chrono::duration<double>(seconds));
}

Outcome send_message(const volley_client& client, std::string_view name, std::string_view json) {
  if (json.size() > max_client_json_bytes)
    return {VOLLEY_BAD_ARGUMENT, "the JSON is over 3,900 bytes"};
  const Outcome checked =
      check({{link::is_label(name),
              "the message's name must be at most 64 bytes of UTF-8, with no control characters"},
             {is_json(json), "the value is not JSON; text needs its quotes"},
             a_session(client)});
  if (checked.failed()) return checked;
  Session& session = client.connection->session();
  if (session.state() != Session::State::playing)
    return {VOLLEY_WRONG_STATE, "messages can be sent only while the state is playing"};
  return check({{session.send(name, json), "too many messages are waiting; try again later",
                 VOLLEY_NOT_SENT}});
}

}  // namespace

const char* volley_version() { return VOLLEY_VERSION; }

volley_client* volley_create() { return new (std::nothrow) volley_client; }

void volley_destroy(volley_client* client) { delete client; }

const char* volley_error(const volley_client* client) {
  return client != nullptr ? client->error.data() : "the client is null";
}

volley_result volley_connect(volley_client* client, const void* token, size_t size) {
  return guarded(client, [&] {
    return with_token(token, size, [&](link::ConnectToken read) {
      return start_session(*client, std::move(read));
    });
  });
}

volley_result volley_renew_token(volley_client* client, const void* token, size_t size) {
  return guarded(client, [&] {
    if (const Outcome idle = check({a_session(*client)}); idle.failed()) return idle;
    return with_token(token, size, [&](link::ConnectToken read) {
      return client->connection->renew(std::move(read));
    });
  });
}

volley_result volley_leave(volley_client* client) {
  return guarded(client, [&] {
    const Outcome checked = check({a_session(*client)});
    if (!checked.failed()) client->connection->leave();
    return checked;
  });
}

volley_result volley_follow(volley_client* client, int32_t seat) {
  return guarded(client, [&] {
    const Outcome checked = check({{seat >= VOLLEY_NO_SEAT && seat < max_seats,
                                    "the seat must be a player's, or VOLLEY_NO_SEAT"},
                                   a_session(*client)});
    if (!checked.failed())
      client->connection->session().follow(seat >= 0 ? std::optional(static_cast<Seat>(seat))
                                                     : std::nullopt);
    return checked;
  });
}

volley_result volley_impair(volley_client* client, double latency, double jitter, double loss) {
  return guarded(client, [&] {
    const Outcome checked =
        check({no_session(*client),
               {loss >= 0 && loss <= 1, "the loss must be from 0 to 1"},
               {latency >= 0 && latency <= 4, "the latency must be from 0 to 4 seconds"},
               {jitter >= 0 && jitter <= 4, "the jitter must be from 0 to 4 seconds"}});
    if (!checked.failed()) client->impairment = {duration_of(latency), duration_of(jitter), loss};
    return checked;
  });
}

volley_result volley_use_own_transport(volley_client* client, int32_t on) {
  return guarded(client, [&] {
    const Outcome checked = check({no_session(*client)});
    if (!checked.failed()) client->uses_own_transport = on != 0;
    return checked;
  });
}

volley_result volley_take_datagram(volley_client* client, volley_datagram* datagram, size_t size) {
  return guarded(client, [&] {
    return give_struct(datagram, size, [&] { return client->host_network.take(); });
  });
}

volley_result volley_give_datagram(volley_client* client, uint32_t channel, const void* data,
                                   size_t size) {
  return guarded(client, [&] {
    if (data == nullptr) return Outcome{VOLLEY_BAD_ARGUMENT, "the data is null"};
    client->host_network.give(channel, {static_cast<const std::uint8_t*>(data), size});
    return Outcome{};
  });
}

volley_result volley_set_input(volley_client* client, const volley_input* input, size_t size) {
  return guarded(client, [&] {
    volley_input given{};
    if (const Outcome read = read_struct(input, size, given); read.failed()) return read;
    const bool is_finite = std::isfinite(given.move_x) && std::isfinite(given.move_y) &&
                           std::isfinite(given.aim) && std::isfinite(given.aim_distance);
    const Outcome checked =
        check({{is_finite, "the input has a number that is not finite"},
               {given.buttons < 1U << max_buttons,
                "the input has a button that is no volley_button, nor one of a game's"}});
    // A game's loop need not check for a session that has just ended.
    if (!checked.failed() && client->connection) client->connection->set_input(given);
    return checked;
  });
}

volley_result volley_update(volley_client* client, double now) {
  return guarded(client, [&] {
    if (!std::isfinite(now)) return Outcome{VOLLEY_BAD_ARGUMENT, "the time is not finite"};
    return client->connection ? client->connection->update(now) : Outcome{};
  });
}

volley_result volley_send(volley_client* client, const char* name, const char* json) {
  return guarded(client, [&]() -> Outcome {
    if (name == nullptr || *name == '\0') return {VOLLEY_BAD_ARGUMENT, "the message has no name"};
    if (json == nullptr)
      return {VOLLEY_BAD_ARGUMENT, "the JSON is null; to send no value, give \"null\""};
    return send_message(*client, name, json);
  });
}

volley_result volley_watch_pool(volley_client* client, int32_t on) {
  return guarded(client, [&] {
    client->watches_pool = on != 0;
    if (client->connection) client->connection->session().watch_pool(on != 0);
    return Outcome{};
  });
}

volley_result volley_get_status(volley_client* client, volley_status* status, size_t size) {
  static constexpr volley_status idle{.reason = "", .result = "", .drain_seconds = -1};
  return guarded(client, [&] {
    return give_struct(status, size,
                       [&] { return client->connection ? client->connection->status() : idle; });
  });
}

volley_result volley_get_game(volley_client* client, volley_game* game, size_t size) {
  return guarded(client, [&]() -> Outcome {
    const Client* shown = shown_by(*client);
    if (shown == nullptr)
      return {VOLLEY_WRONG_STATE, "there is no game yet; wait for VOLLEY_EVENT_LEVEL"};
    return give_struct(game, size, [&] { return game_of(*shown); });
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
  const Requirement is_known{category >= VOLLEY_PLAYER && category <= VOLLEY_BUTTON,
                             "the category is no volley_category"};
  return fill_list(client, kinds, size, capacity, count, is_known, [&](List<volley_kind>& list) {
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
  const Requirement has_fields{category == VOLLEY_PLAYER || category == VOLLEY_ENEMY ||
                                   category == VOLLEY_PICKUP || category == VOLLEY_ENTITY,
                               "only players, enemies, pickups and entities have fields"};
  return fill_list(client, fields, size, capacity, count, has_fields,
                   [&](List<volley_field>& list) {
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
  return fill_list(client, events, size, capacity, count, {}, [&](List<volley_event>& list) {
    if (!client->connection) return;
    for (const volley_event& event : client->connection->events()) list.add(event);
  });
}
