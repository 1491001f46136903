// Reads keys from files. No message ever quotes what is in one.
#pragma once

#include <string>

#include "protocol/link/crypto.hpp"

namespace volley::platform {

// Both ignore a byte-order mark and white space around the key, and throw UsageError.

/// One word of visible ASCII, as an HTTP header needs.
[[nodiscard]] std::string read_api_key(const std::string& file);

/// 32 bytes: as 64 hex digits, as base64, or raw.
[[nodiscard]] link::Key read_token_key(const std::string& file);

}  // namespace volley::platform
