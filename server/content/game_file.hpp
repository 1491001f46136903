// A game.toml in, validated definitions out. Only this folder knows seconds and whole units.
#pragma once

#include <filesystem>

#include "server/content/game.hpp"
#include "server/content/setting.hpp"

namespace volley::content {

struct ReadOptions {
  /// If given, it is absolute, and no file outside it is read.
  std::filesystem::path only_folder;
  /// Reads the folder's Lua files even if the game names none.
  bool is_for_tests = false;
  Settings overrides;  // In place of what the files say.
};

/// Reads the files that it names too. Throws BadGame with every mistake. `notes` gets the warnings,
/// and a line for each thing that the server has no use for.
[[nodiscard]] Game read_game(const std::filesystem::path& file,
                             std::vector<std::string>* notes = nullptr,
                             const ReadOptions& options = {});

/// Returns the file and line at which the game has that table, or nullopt if it has none.
[[nodiscard]] std::optional<std::string> where_is_table(const std::filesystem::path& file,
                                                        const KeyPath& table);

}  // namespace volley::content
