// Joins paths on a worker, where libstdc++'s `operator/` would crash if it were refused memory.
#pragma once

#include <filesystem>

namespace volley::results {

[[nodiscard]] inline std::string file_in(const std::filesystem::path& folder,
                                         const std::string& name) {
  return folder.native() + (folder.has_filename() ? "/" : "") + name;
}

}  // namespace volley::results
