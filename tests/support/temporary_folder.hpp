// A folder for one test's files, removed with it.
#pragma once

#include <filesystem>
#include <string>

namespace volley::test {

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] std::string path(const std::string& name = {}) const { return path_ / name; }
  /// Makes the folders in the name too.
  void put(const std::string& name, std::string_view content) const;
  /// The same, and gives the file's path.
  [[nodiscard]] std::string write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string read_file(const std::string& path);

/// With every `from` changed. Throws if there is none.
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace volley::test
