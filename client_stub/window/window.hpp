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
  double latency_seconds = 0;
  double jitter_seconds = 0;
  double loss = 0;
  std::optional<double> seconds;
  std::string font_file;        // Without it, one of the system's.
  std::string screenshot_file;  // The last frame, as a BMP.
};

/// Returns a few lines on how it went, once the window is closed. Throws std::runtime_error if
/// there can be no window, or the session has failed.
[[nodiscard]] std::string play(const Settings& settings);

}  // namespace volley::window
