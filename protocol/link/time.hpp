// Time types. The link never reads a clock itself, so tests can run it on a simulated one.
#pragma once

#include <chrono>
#include <cstdint>

namespace volley::link {

using Time = std::chrono::steady_clock::time_point;
using Duration = Time::duration;

struct Now {
  Time steady;
  std::uint64_t unix_seconds = 0;  // Only tokens use it.
};

}  // namespace volley::link
