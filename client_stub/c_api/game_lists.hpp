// Writes the game's definitions into a caller's arrays.
#pragma once

#include "client_stub/c_api/boundary.hpp"
#include "client_stub/library/client.hpp"

namespace volley::client::c_api {

[[nodiscard]] volley_category category_of(const EntityKind& kind);
/// Converts a kind's index. The wire numbers all kinds of entity together, the C API by category.
[[nodiscard]] std::int32_t public_kind(EntityKindIndex kind, const Definitions& game);

// In these functions, the client must have a replica.

[[nodiscard]] volley_game game_of(const Client& client);
void list_walls(const Client& client, List<volley_wall>& list);
void list_low_walls(const Client& client, List<volley_wall>& list);
void list_kinds(const Client& client, List<volley_kind>& list, volley_category category);

}  // namespace volley::client::c_api
