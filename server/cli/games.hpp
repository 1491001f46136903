// Loads the games that the flags name. Each function throws content::BadGame.
#pragma once

#include <filesystem>

#include "server/cli/options.hpp"
#include "server/content/game_file.hpp"
#include "server/host/rooms/catalog.hpp"

namespace volley::cli {

/// Returns the folder of the games that come with the server.
[[nodiscard]] std::filesystem::path bundled_games();

/// `name` is a bundled game or a path. Its scripts are checked too.
[[nodiscard]] content::Game find_game(const std::string& name,
                                      std::vector<std::string>* notes = nullptr,
                                      const content::ReadOptions& options = {});

/// Loads --game and each --offer-game. With an API key, adds the bundled games of other names.
/// Throws platform::UsageError too.
[[nodiscard]] host::Catalog load_catalog(const Options& options);

}  // namespace volley::cli
