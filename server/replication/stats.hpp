// Counts of what replication has sent, summed over clients.
#pragma once

#include <cstdint>

namespace volley::replication {

struct Stats {
  std::uint64_t snapshots = 0;
  std::uint64_t datagrams = 0;
  std::uint64_t payload_bytes = 0;
  /// No news: after a loss or a deferral, for a late joiner, or as they come into view.
  std::uint64_t catch_up_records = 0;
  /// Left out of a snapshot by the budget, once for each snapshot.
  std::uint64_t deferred_records = 0;
};

}  // namespace volley::replication
