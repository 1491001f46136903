// Reads one of a game's files, however an editor saved it.
#pragma once

#include <filesystem>
#include <string>

namespace volley::content {

/// Without any byte order mark. Throws BadGame, with a line that starts with the file's name.
[[nodiscard]] std::string read_text(const std::filesystem::path& file, std::size_t max_mebibytes);

/// The file that `name` means when `beside` mentions it. Windows's backslashes are taken too.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& beside,
                                              std::string name);

}  // namespace volley::content
