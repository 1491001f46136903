// Finds a game by name or path, and reads it from disk.
#pragma once

#include <filesystem>

#include "server/content/game_file.hpp"

namespace volley::content {

/// `game` is a folder with a game.toml, that file itself, or the name of a folder in `bundled`.
/// See `read_game` for the rest.
[[nodiscard]] Game load_game(const std::string& game, const std::filesystem::path& bundled,
                             std::vector<std::string>* notes = nullptr,
                             const ReadOptions& options = {});

}  // namespace volley::content
