// The text of a game.toml in, validated definitions out. Only this knows seconds and whole units.
#pragma once

#include <string>
#include <string_view>

#include "server/sim/game.hpp"

namespace volley::content {

/// `file` is for messages. Throws BadGame with every mistake.
[[nodiscard]] sim::Game parse_game(std::string_view text, const std::string& file);

}  // namespace volley::content
