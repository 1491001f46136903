#include "server/content/game_folder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/content/problems.hpp"

namespace volley::content {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_name = "game.toml";

std::vector<std::string> bundled_names(const fs::path& bundled) {
  std::vector<std::string> names;
  std::error_code none_installed;
  for (const auto& entry : fs::directory_iterator(bundled, none_installed)) {
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

fs::path find_file(const std::string& game, const fs::path& bundled) {
  std::error_code absent;
  for (const fs::path& file : {fs::path(game) / file_name, bundled / game / file_name}) {
    if (fs::is_regular_file(file, absent)) return file;
  }
  if (fs::is_regular_file(game, absent)) return game;
  if (fs::is_directory(game, absent)) {
    throw BadGame(fmt::format("{}: this folder has no readable {}; add one, or name another folder",
                              game, file_name));
  }
  const auto names = bundled_names(bundled);
  throw BadGame(fmt::format(
      "{}: no such folder or bundled game; {}", game,
      names.empty() ? fmt::format("{} has none", bundled.string()) : suggest(game, names)));
}

}  // namespace

Game load_game(const std::string& game, const fs::path& bundled, std::vector<std::string>* notes,
               const ReadOptions& options) {
  return read_game(find_file(game, bundled), notes, options);
}

}  // namespace volley::content
