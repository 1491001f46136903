// Reads a replay: runs its match again, and lists its hits and deaths.
#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>

namespace volley::replay {

enum class Verdict : std::uint8_t {
  confirmed,  // As far as the file goes.
  differs,
  other_version,  // Another version of the simulation recorded it, so it was not run.
};

/// Writes what it finds, for a person. Throws BadReplay.
Verdict play_back(const std::filesystem::path& file, bool lists_damage, std::ostream& out);

}  // namespace volley::replay
