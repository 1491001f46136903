// Parses a game.toml and the files that it includes into one table.
#pragma once

#include <filesystem>
#include <optional>

#include <toml++/toml.h>

#include "server/content/problems.hpp"
#include "server/content/setting.hpp"

namespace volley::content {

/// Returns `nullopt` if a file is missing or is not TOML, since everything that it defines would
/// otherwise be reported missing too. Throws BadGame if the first file cannot be read.
[[nodiscard]] std::optional<toml::table> read_toml_files(const std::filesystem::path& file,
                                                         Problems& problems);

[[nodiscard]] Where where_is(const toml::source_region& source);

/// Returns null if there is no such table, and it is not to be made or cannot be.
[[nodiscard]] toml::table* find_table(toml::table& root, const KeyPath& path, bool makes_missing);
void override_keys(toml::table& root, const Settings& settings);

}  // namespace volley::content
