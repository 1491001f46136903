// `volley-server keygen` and `volley-server token`.
#pragma once

#include "server/cli/options.hpp"

namespace volley::cli {

// Both print what they make, and throw platform::UsageError.

/// Given a file name, writes the key to that new file instead, readable only by its owner.
void make_key(const std::string& file);
void make_token(const Options& options);

}  // namespace volley::cli
