// Reads [scripts], the keys that give a kind its script, and the Lua files themselves.
#pragma once

#include "server/content/game.hpp"
#include "server/content/section.hpp"

namespace volley::content {

class ScriptReader {
 public:
  ScriptReader(const std::filesystem::path& game_file, Problems& problems, bool is_for_tests)
      : folder_(game_file.parent_path() / ""), problems_(problems), is_for_tests_(is_for_tests) {}

  void read_settings(Section& section);
  [[nodiscard]] sim::Scripting read_kind(Section& section);
  /// Returns null if the game has named no script, unless it is read for its tests.
  [[nodiscard]] std::shared_ptr<const Scripts> finish();

 private:
  [[nodiscard]] std::string read_file_name(Section& section, std::string_view key);
  void read_sources();

  std::filesystem::path folder_;
  Problems& problems_;
  bool is_for_tests_;
  Scripts scripts_;
  bool has_read_sources_ = false;
};

}  // namespace volley::content
