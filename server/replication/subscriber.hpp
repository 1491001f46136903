// What one client lacks of its room's journal.
#pragma once

#include "server/replication/journal.hpp"

namespace volley::replication {

struct Subscriber {
  static constexpr std::size_t max_owed_spans = 64;
  static constexpr std::size_t max_spans_in_flight = 256;

  /// A newcomer is a client that has lost every datagram so far.
  explicit Subscriber(const Journal& journal) : past_until(journal.first_fresh()) {
    backlog.owe({0, journal.first_fresh()});
  }

  link::Backlog backlog{max_owed_spans, max_spans_in_flight};
  FactNumber past_until;
};

}  // namespace volley::replication
