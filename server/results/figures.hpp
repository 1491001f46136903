// What the metrics say of stored reports and results, and of their way to the backend.
#pragma once

#include <cstdint>

namespace volley::results {

struct Figures {
  std::uint64_t unwritten = 0;  // They wait for the disk.
  std::uint64_t lost = 0;       // Reports that were dropped, since too many were unwritten.
  std::uint64_t undelivered = 0;
  std::uint64_t delivered = 0;
  std::uint64_t refused = 0;
  std::uint64_t failed_posts = 0;
};

}  // namespace volley::results
