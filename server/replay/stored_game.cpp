#include "server/replay/stored_game.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "server/content/game_file.hpp"
#include "server/content/problems.hpp"

namespace volley::replay {
namespace {

namespace fs = std::filesystem;

// A temporary folder with the game's files, since the loader reads from disk.
class UnpackedGame {
 public:
  UnpackedGame() {
    std::string name =
        fs::absolute(fs::temp_directory_path()).lexically_normal() / "volley-replay-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), name);
    folder_ = name;
  }
  ~UnpackedGame() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }
  UnpackedGame(const UnpackedGame&) = delete;
  UnpackedGame& operator=(const UnpackedGame&) = delete;

  [[nodiscard]] content::Game load(const stored::Header& header, const RecordReader& reader) const {
    const auto place_of = [&](const fs::path& path) {
      if (path.is_absolute() || std::ranges::find(path, fs::path("..")) != path.end() ||
          path.string().find('\0') != std::string::npos) {
        reader.refuse("one of its game's files is outside the game's folder");
      }
      return folder_ / path;
    };
    for (const stored::File* file : *header.files()) {
      const fs::path place = place_of(file->path()->str());
      std::error_code failure;
      fs::create_directories(place.parent_path(), failure);
      if (!(std::ofstream(place, std::ios::binary) << file->text()->str() << std::flush))
        reader.refuse(fmt::format("cannot unpack its game's {:?} into {}", file->path()->str(),
                                  folder_.string()));
    }
    try {
      return content::read_game(
          place_of(header.main()->str()), nullptr,
          {.only_folder = folder_, .is_for_tests = header.test_file() != nullptr});
    } catch (const content::BadGame& mistakes) {
      reader.refuse(fmt::format("its game does not load:\n{}", mistakes.what()));
    }
  }

 private:
  fs::path folder_;
};

}  // namespace

content::Game load_stored_game(const stored::Header& header, const RecordReader& reader) {
  return UnpackedGame().load(header, reader);
}

}  // namespace volley::replay
