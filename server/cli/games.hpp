// Loads the games that the flags name. Each function throws content::BadGame.
#pragma once

#include <filesystem>

#include "server/cli/options.hpp"
#include "server/host/rooms/catalog.hpp"

namespace volley::cli {

[[nodiscard]] std::filesystem::path bundled_games();

/// `name` is a bundled game or a path. Its scripts are checked too.
[[nodiscard]] content::Game find_game(const std::string& name,
                                      std::vector<std::string>* notes = nullptr);

/// --game, each --offer-game, and with an API key the bundled games whose names those leave free.
/// Throws shell::UsageError too.
[[nodiscard]] host::Catalog load_catalog(const Options& options);

}  // namespace volley::cli
