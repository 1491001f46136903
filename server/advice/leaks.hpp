// Which pools can leak, and what stops that. A pool is named as in the telemetry: `enemy:grunt`.
#pragma once

#include "server/content/game.hpp"
#include "server/content/setting.hpp"

namespace volley::advice {

/// Returns null unless the pool is that of a kind of enemy, pickup or entity.
[[nodiscard]] const sim::EntityKind* entity_kind_of(const sim::Game& level, std::string_view pool);

/// How far the pool can grow without a fall and be no leak. Whatever has a lifetime has no limit,
/// since it ends by itself, however late.
[[nodiscard]] std::uint64_t most_by_design(const sim::Game& level, std::string_view pool);

/// Empty if only the game's scripts can stop the leak.
[[nodiscard]] content::Settings stop_leak(const content::Game& game, const sim::Game& level,
                                          const sim::EntityKind& kind);

}  // namespace volley::advice
