// Lets the environment ask a seeded test for more seeds, or for the one that failed.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace volley::test {

[[nodiscard]] inline std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : usual;
}

}  // namespace volley::test
