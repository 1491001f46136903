#include "server/cli/reloader.hpp"

#include <spdlog/spdlog.h>

#include "server/cli/games.hpp"
#include "server/content/problems.hpp"

namespace volley::cli {

namespace fs = std::filesystem;

Reloader::Reloader(host::Catalog& catalog, const host::WorkerPool& worker_pool, bool restarts_rooms)
    : catalog_(catalog), worker_pool_(worker_pool), restarts_rooms_(restarts_rooms) {
  for (const auto& [name, game] : catalog.games()) {
    const Stamps stamps = restarts_rooms ? stamps_of(*game) : Stamps();
    watched_.push_back({game, stamps, stamps});
  }
}

// New files count too, since a broken game may be waiting for one.
Reloader::Stamps Reloader::stamps_of(const content::Game& game) {
  constexpr auto extensions =
      std::to_array<std::string_view>({".toml", ".lua", ".tmx", ".tmj", ".tsx", ".tsj"});
  Stamps stamps;
  std::error_code failure;
  const auto stamp = [&](const fs::path& file) {
    stamps[file] = {fs::last_write_time(file, failure), fs::file_size(file, failure)};
  };
  for (const auto& file : game.files->texts) stamp(file.first);
  for (auto entry =
           fs::recursive_directory_iterator(fs::path(game.files->main).parent_path(),
                                            fs::directory_options::skip_permission_denied, failure);
       entry != fs::end(entry); entry.increment(failure)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::ranges::count(extensions, entry->path().extension().string()) > 0) {
      stamp(entry->path());
    }
  }
  return stamps;
}

void Reloader::reload_all() {
  spdlog::info("reloading");
  for (Watched& watched : watched_) reload(watched);
}

void Reloader::reload_changed() {
  for (Watched& watched : watched_) {
    const Stamps before = std::exchange(watched.seen, stamps_of(*watched.game));
    if (watched.seen != before || watched.seen == watched.loaded) continue;
    watched.loaded = watched.seen;
    reload(watched);
  }
}

void Reloader::reload(Watched& watched) {
  const std::string name = watched.game->name;
  host::Catalog::GamePointer game;
  try {
    game = std::make_shared<const content::Game>(find_game(watched.game->files->main));
    if (const auto mismatch = catalog_.rate_mismatch(*game)) throw content::BadGame(*mismatch);
    if (game->name != name && catalog_.find(game->name))
      throw content::BadGame("another game has its new name");
  } catch (const content::BadGame& mistakes) {
    spdlog::error("game {:?} was not reloaded, and the old one goes on:\n{}", name,
                  mistakes.what());
    catalog_.reload_failures[name] = mistakes.what();
    return;
  }
  catalog_.reload_failures.erase(name);
  if (game->files->texts == watched.game->files->texts) {
    spdlog::debug("game {:?} has not changed", name);
    return;
  }

  for (const std::string& warning : game->warnings) spdlog::warn("{}", warning);
  watched.game = game;
  catalog_.replace(name, game);
  for (host::WorkerIndex worker = 0; worker < worker_pool_.size(); ++worker) {
    const auto swap = [game, restarts = restarts_rooms_](host::Worker& own) {
      own.lobby().reload(game, restarts);
    };
    if (!worker_pool_.mailbox(worker).post(swap))
      spdlog::error("worker {} is too busy to take the new game", worker);
  }
  spdlog::info("game {:?} reloaded, {}", game->name,
               restarts_rooms_ ? "and its matches start again" : "for new rooms");
}

}  // namespace volley::cli
