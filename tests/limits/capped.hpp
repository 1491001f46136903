// Runs volley-server with little memory and processor time, so that a missing limit kills it.
#pragma once

#include <gmock/gmock.h>

#include "tests/integration/running_server.hpp"

namespace volley::test {

using testing::HasSubstr;

/// Its exit code, a space, and what it wrote to standard error.
[[nodiscard]] inline std::string run_capped(const std::string& command, const std::string& path) {
#ifdef VOLLEY_SANITIZE
  // AddressSanitizer reserves terabytes of addresses, and is several times slower.
  const std::string caps = "export ASAN_OPTIONS=hard_rss_limit_mb=3000; ulimit -t 60";
#else
  const std::string caps = "ulimit -v 524288; ulimit -t 10";
#endif
  Process server("sh", {"-c", caps + R"(; exec "$0" "$@")", server_program(), command, path});
  const int code = server.exit_code();
  return std::to_string(code) + " " + server.err();
}

inline void expect_refusal(const std::string& said, const std::string& words) {
  EXPECT_THAT(said.substr(0, 20'000), testing::AllOf(testing::StartsWith("2 "), HasSubstr(words)));
}

/// Each `#` becomes the number of its copy.
[[nodiscard]] inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t copy = 0; copy < times; ++copy) {
    for (const char letter : text) {
      if (letter == '#') {
        all += std::to_string(copy);
      } else {
        all += letter;
      }
    }
  }
  return all;
}

/// All that a game needs but its arena.
constexpr const char* least_cast = R"(
player = { radius = 8, speed = 200, weapon = "gun" }
weapons.gun = { bullet = "shot", shots_per_second = 10 }
bullets.shot = { lifetime = 2, radius = 4, damage = 1 }
enemies.imp = { radius = 8, health = 1, speed = 1 }
)";

}  // namespace volley::test
