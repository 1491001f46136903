// Writes the game and the frame into a caller's arrays.
#pragma once

#include "client_stub/c_api/boundary.hpp"
#include "client_stub/library/client.hpp"

namespace volley::client::c_api {

/// Converts a kind's index. The wire numbers enemy and pickup kinds together, the C API separately.
[[nodiscard]] std::int32_t public_kind(EntityKindIndex kind, const Definitions& game);

// In these functions, the client must have a replica and a local player.

[[nodiscard]] volley_game game_of(const Client& client);
void list_walls(const Client& client, List<volley_wall>& list);
void list_kinds(const Client& client, volley_category category, List<volley_kind>& list);

void list_bullets(const Client& client, List<volley_bullet>& list);
void list_enemies(const Client& client, List<volley_entity>& list);
void list_pickups(const Client& client, List<volley_entity>& list);
void list_players(const Client& client, List<volley_player>& list);
void list_values(const Client& client, List<volley_value>& list);

}  // namespace volley::client::c_api
