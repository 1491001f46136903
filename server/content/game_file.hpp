// A game.toml in, validated definitions out. Only this folder knows seconds and whole units.
#pragma once

#include <filesystem>

#include "server/content/game.hpp"

namespace volley::content {

/// Reads the files that it names too. Throws BadGame with every mistake. `notes` gets the warnings,
/// and a line for each thing that the server has no use for. With an `only_folder`, which is
/// absolute, no file outside that folder is read.
[[nodiscard]] Game read_game(const std::filesystem::path& file,
                             std::vector<std::string>* notes = nullptr,
                             const std::filesystem::path& only_folder = {});

}  // namespace volley::content
