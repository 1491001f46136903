// What `volley-server test` and `simulate` add to a match.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

namespace volley::script {

/// The time that scripts have taken, by where each function is defined, as "FILE:LINE". It includes
/// what Volley does for that function, but not the game's functions that it calls.
using Profile = std::map<std::string, std::chrono::nanoseconds>;

struct Harness {
  std::string test_file;  // Empty for none.
  /// Which of that file's tests to run. With nullopt they are only listed.
  std::optional<std::uint32_t> test;
  Profile* profile = nullptr;  // It must outlive the match.
};

}  // namespace volley::script
