// Writes the frame into a caller's arrays.
#pragma once

#include "client_stub/c_api/game_lists.hpp"

namespace volley::client::c_api {

// In these functions, the client must have a replica and a local player.

void list_entities(const Client& client, List<volley_entity>& list, volley_category category);
void list_players(const Client& client, List<volley_player>& list);
void list_weapons(const Client& client, List<volley_weapon>& list);
void list_fields(const Client& client, List<volley_field>& list, volley_category category,
                 std::uint32_t id);
void list_values(const Client& client, List<volley_value>& list);

}  // namespace volley::client::c_api
