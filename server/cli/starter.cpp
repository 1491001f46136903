#include "server/cli/starter.hpp"

#include <iostream>

#include "protocol/platform/process.hpp"
#include "server/cli/games.hpp"

namespace volley::cli {

void write_starter(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::error_code failure;
  if (fs::exists(folder, failure) &&
      !(fs::is_directory(folder, failure) && fs::is_empty(folder, failure)))
    throw platform::UsageError(folder.string() +
                               ": there is something there already; name a new or empty folder");

  // The loader passes over hidden folders, so it does not take the annotations for a script.
  const fs::path library = folder / ".luals";
  fs::create_directories(library, failure);
  if (!failure) fs::copy(bundled_games() / "starter", folder, fs::copy_options::recursive, failure);
  if (!failure) fs::copy(bundled_games().parent_path() / "volley.lua", library, failure);
  if (failure)
    throw std::runtime_error(folder.string() + ": cannot write the game: " + failure.message());
  std::cout << "Wrote game.toml, rules.lua and a test. To run it, and again at each save:\n  "
               "volley-server --watch --game "
            << folder << "\nTo test it:\n  volley-server test " << folder << '\n';
}

}  // namespace volley::cli
