#include "server/content/game_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "server/content/game_file.hpp"
#include "server/content/problems.hpp"

namespace volley::content {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_name = "game.toml";
constexpr std::size_t max_file_bytes = 1 << 20;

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

std::string read_text(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) {
    throw BadGame(fmt::format("{}: cannot be read: {}", file.string(),
                              std::generic_category().message(errno)));
  }
  std::string text(max_file_bytes + 1, '\0');
  in.read(text.data(), std::ssize(text));
  text.resize(static_cast<std::size_t>(in.gcount()));
  if (text.size() > max_file_bytes) {
    throw BadGame(fmt::format("{}: larger than the limit of 1 MiB; shorten it", file.string()));
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw BadGame(fmt::format("{}:1: this file is UTF-16; save it as UTF-8", file.string()));
  }
  return text;
}

}  // namespace

sim::Game load_game(const std::string& game, const fs::path& bundled) {
  const fs::path file = find_file(game, bundled);
  return parse_game(read_text(file), file.string());
}

}  // namespace volley::content
