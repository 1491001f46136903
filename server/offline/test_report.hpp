// What `volley-server test` prints, and its JUnit file.
#pragma once

#include <span>

#include "server/offline/test_run.hpp"

namespace volley::offline {

[[nodiscard]] std::string as_text(const TestOutcome& outcome);
[[nodiscard]] std::string as_junit(const std::string& game, std::span<const TestOutcome> outcomes);

}  // namespace volley::offline
