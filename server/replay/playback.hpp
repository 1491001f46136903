// Reads a replay: runs its match again, and lists its hits and deaths.
#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>

namespace volley::replay {

enum class Verdict : std::uint8_t {
  confirmed,  // Up to where the file ends.
  differs,
  other_version,  // It is from a newer simulation, or from an older one that played it otherwise.
};

/// Writes what it finds, for a person. Throws BadReplay.
Verdict play_back(const std::filesystem::path& file, bool lists_damage, std::ostream& out);

}  // namespace volley::replay
