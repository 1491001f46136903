// Loads games again while the server runs. A game with a mistake is reported, and the old one
// stays.
#pragma once

#include <filesystem>
#include <map>

#include "server/host/rooms/catalog.hpp"
#include "server/host/threads/worker_pool.hpp"

namespace volley::cli {

/// Only the main thread uses it.
class Reloader {
 public:
  /// The catalog and the worker pool must outlive the reloader.
  Reloader(host::Catalog& catalog, const host::WorkerPool& worker_pool, bool restarts_rooms);

  void reload_all();
  /// Call it a few times a second. Reloads each game whose files have changed since it was loaded,
  /// but not since the last call, so that a save in progress is not read.
  void reload_changed();

 private:
  /// The time of each file's last change, and its size.
  using Stamps =
      std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  struct Watched {
    host::Catalog::GamePointer game;
    Stamps loaded;
    Stamps seen;
  };

  [[nodiscard]] static Stamps stamps_of(const content::Game& game);
  void reload(Watched& watched);

  host::Catalog& catalog_;
  const host::WorkerPool& worker_pool_;
  bool restarts_rooms_;
  std::vector<Watched> watched_;
};

}  // namespace volley::cli
