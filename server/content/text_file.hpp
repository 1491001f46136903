// Reads a game's files, however an editor saved them, and bounds what they may cost together.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace volley::content {

class FileReader {
 public:
  // A file counts each time that it is read.
  static constexpr std::size_t max_files = 4096;
  static constexpr std::size_t max_mebibytes = 64;
  /// A tile's collision shapes count too, wherever it is used.
  static constexpr std::size_t max_tiles = 1 << 26;

  /// With a `fence`, no file outside that folder is read.
  explicit FileReader(std::filesystem::path fence = {}) : fence_(std::move(fence)) {}

  /// Without any byte order mark. It lasts until the same file is read again. Throws BadGame, with
  /// a line that starts with the file's name.
  [[nodiscard]] const std::string& read(const std::filesystem::path& file,
                                        std::size_t max_file_mebibytes);
  /// By absolute path.
  [[nodiscard]] const std::map<std::string, std::string>& texts() const { return texts_; }
  [[nodiscard]] std::size_t bytes_read() const { return bytes_; }

  /// False once there have been too many.
  [[nodiscard]] bool take_tiles(std::size_t count) { return (tiles_ += count) <= max_tiles; }

 private:
  std::filesystem::path fence_;
  std::map<std::string, std::string> texts_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
  std::size_t tiles_ = 0;
};

/// The file that `name` means when `beside` mentions it. Windows's backslashes are taken too.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& beside,
                                              std::string name);

}  // namespace volley::content
