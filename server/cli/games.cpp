#include "server/cli/games.hpp"

#include "protocol/platform/process.hpp"
#include "server/content/game_folder.hpp"
#include "server/content/problems.hpp"
#include "server/script/trial.hpp"

namespace volley::cli {
namespace {

host::Catalog::GamePointer shared_game(const std::string& name) {
  return std::make_shared<const content::Game>(find_game(name));
}

}  // namespace

std::filesystem::path bundled_games() {
  std::error_code no_proc;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", no_proc);
  return program.parent_path().parent_path() / "share/volley/games";
}

content::Game find_game(const std::string& name, std::vector<std::string>* notes,
                        const content::ReadOptions& options) {
  content::Game game = content::load_game(name, bundled_games(), notes, options);
  const auto [mistake, warnings] = script::try_scripts(game);
  if (mistake) throw content::BadGame(*mistake);
  game.warnings.insert(game.warnings.end(), warnings.begin(), warnings.end());
  if (notes != nullptr) notes->insert(notes->begin(), warnings.begin(), warnings.end());
  return game;
}

host::Catalog load_catalog(const Options& options) {
  host::Catalog catalog(shared_game(options.game));
  for (const std::string& name : options.offered_games) {
    const auto game = shared_game(name);
    const auto mismatch = catalog.find(game->name)
                              ? "there is a game called \"" + game->name + "\" already"
                              : catalog.rate_mismatch(*game);
    if (mismatch) throw platform::UsageError("--offer-game " + name + ": " + *mismatch);
    catalog.put(game);
  }
  // Only a backend can name one of these.
  if (options.api_key_file.empty()) return catalog;
  std::error_code none_installed;
  for (const auto& folder : std::filesystem::directory_iterator(bundled_games(), none_installed)) {
    if (!exists(folder.path() / "game.toml")) continue;
    if (auto game = shared_game(folder.path()); !catalog.find(game->name)) {
      catalog.put(std::move(game));
    }
  }
  return catalog;
}

}  // namespace volley::cli
