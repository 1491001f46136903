// `volley-client play`: a game in a window. It knows Volley only through volley.h, so this folder
// is also the reference for an engine's integration. Start reading at mirror.hpp.
#pragma once

#include <optional>
#include <string>

namespace volley::window {

struct Settings {
  std::string url;
  std::string room;
  std::string name;
  std::string api_key;
  bool spectates = false;
  double latency_seconds = 0;
  double jitter_seconds = 0;
  double loss = 0;
  std::optional<double> seconds;
  std::string font_file;        // If empty, a system font.
  std::string screenshot_file;  // The last frame, as a BMP.
};

/// Plays until the window is closed, and returns a short summary. Throws std::runtime_error if the
/// window cannot be opened, or the session fails.
[[nodiscard]] std::string play(const Settings& settings);

}  // namespace volley::window
