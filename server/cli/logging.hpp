// Sends the log to standard error, as text or as one JSON object a line.
#pragma once

#include <string>

namespace volley::cli {

/// While one of these exists, a thread of its own does the writing, so a slow reader of the log
/// costs lines and never ticks.
class Logging {
 public:
  Logging(const std::string& level, bool as_json);
  ~Logging();
  Logging(const Logging&) = delete;
  Logging& operator=(const Logging&) = delete;
};

}  // namespace volley::cli
