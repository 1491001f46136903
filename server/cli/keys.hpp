// `volley-server keygen` and `volley-server token`.
#pragma once

#include "server/cli/options.hpp"

namespace volley::cli {

// Both print what they make, and throw shell::UsageError.

/// With a file name it writes there instead, for the owner alone, and never over another file.
void make_key(const std::string& file);
void make_token(const Options& options);

}  // namespace volley::cli
