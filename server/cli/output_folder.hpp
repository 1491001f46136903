// A folder that a flag names for the server to write in.
#pragma once

#include <filesystem>

namespace volley::cli {

/// Makes and checks it now, so that a bad one is not found only as the first match ends. An empty
/// name gives an empty path. Throws platform::UsageError.
[[nodiscard]] std::filesystem::path output_folder(const std::string& flag,
                                                  const std::string& folder);

}  // namespace volley::cli
