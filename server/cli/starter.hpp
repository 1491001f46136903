// volley-server new: a copy of the starting game, with what an editor needs to complete its Lua.
#pragma once

#include <filesystem>

namespace volley::cli {

/// Throws platform::UsageError if the folder has anything in it.
void write_starter(const std::filesystem::path& folder);

}  // namespace volley::cli
