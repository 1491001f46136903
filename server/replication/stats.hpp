// Counts of what replication has sent, summed over clients.
#pragma once

#include <cstdint>

namespace volley::replication {

struct Stats {
  std::uint64_t snapshots = 0;
  std::uint64_t datagrams = 0;
  std::uint64_t payload_bytes = 0;
  /// Records of things that had not changed: sent after a loss or a deferral, to a late joiner, or
  /// as they came into view.
  std::uint64_t catch_up_records = 0;
  /// Left out of a snapshot by the budget, once for each snapshot.
  std::uint64_t deferred_records = 0;
};

}  // namespace volley::replication
