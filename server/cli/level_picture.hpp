// `volley-server check --picture`: what the server has understood of a map.
#pragma once

#include <filesystem>

#include "server/content/game.hpp"

namespace volley::cli {

/// Draws each level as SVG, one below the other. Throws platform::UsageError.
void write_picture(const content::Game& game, const std::filesystem::path& file);

}  // namespace volley::cli
