// Counts of what replication has sent, summed over clients.
#pragma once

#include <cstdint>

namespace volley::replication {

struct Stats {
  std::uint64_t snapshots = 0;
  std::uint64_t datagrams = 0;
  std::uint64_t payload_bytes = 0;
  /// Sent to one client alone: after a loss, to a late joiner, or because they were deferred.
  std::uint64_t catch_up_records = 0;
  /// News that did not fit the snapshot that it belonged to.
  std::uint64_t deferred_records = 0;
};

}  // namespace volley::replication
