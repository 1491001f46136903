// The text of a game's files, kept in memory so that a running match never reads the disk.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace volley::content {

/// Every file that a game was read from, for replays and for noticing changes.
struct SourceFiles {
  std::string main;                          // The absolute path of its game.toml.
  std::map<std::string, std::string> texts;  // By absolute path.
};

/// A game's Lua, and the limits that it runs under.
struct Scripts {
  std::string rules;  // The name of the rules' file. Empty if only kinds have scripts.
  /// Every Lua file, by its path in the game's folder.
  std::map<std::string, std::string> sources;
  std::int32_t instructions_per_tick = 0;
  std::size_t memory_bytes = 0;
};

}  // namespace volley::content
