// Reads keys from files. Error messages never quote a file's content.
#pragma once

#include <string>

#include "protocol/link/crypto.hpp"

namespace volley::platform {

// Both functions ignore a byte-order mark and white space around the key, and throw UsageError.

/// One word of visible ASCII, as an HTTP header needs.
[[nodiscard]] std::string read_api_key(const std::string& file);

/// 32 bytes: as 64 hex digits, as base64, or raw.
[[nodiscard]] link::Key read_token_key(const std::string& file);

}  // namespace volley::platform
