// Reads a game's text files, however an editor saved them, and limits their total number and size.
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
  /// The limit for all maps together. Each use of a tile also counts its collision shapes.
  static constexpr std::size_t max_tiles = 1 << 26;

  /// If `fence` names a folder, files outside that folder are refused.
  explicit FileReader(std::filesystem::path fence = {}) : fence_(std::move(fence)) {}

  /// Returns the file's text without any byte order mark, valid until the same file is read again.
  /// Throws BadGame, with a line that starts with the file's name.
  [[nodiscard]] const std::string& read(const std::filesystem::path& file,
                                        std::size_t max_file_mebibytes);
  /// The text of every file read, by absolute path.
  [[nodiscard]] const std::map<std::string, std::string>& texts() const { return texts_; }
  [[nodiscard]] std::size_t bytes_read() const { return bytes_; }

  /// Counts the memory of objects, which copy what their tiles and layers have. Returns false once
  /// they have taken too much.
  [[nodiscard]] bool take_object_bytes(std::size_t count) {
    return (object_bytes_ += count) <= max_mebibytes << 20;
  }
  /// Counts tiles towards `max_tiles`. Returns false once that limit is exceeded.
  [[nodiscard]] bool take_tiles(std::size_t count) { return (tiles_ += count) <= max_tiles; }

 private:
  std::filesystem::path fence_;
  std::map<std::string, std::string> texts_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
  std::size_t tiles_ = 0;
  std::size_t object_bytes_ = 0;
};

/// Resolves `name` relative to the folder of the file `beside`. Accepts backslashes as separators.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& beside,
                                              std::string name);

}  // namespace volley::content
