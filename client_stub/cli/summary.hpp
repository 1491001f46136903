// The statistics of a run of bots, and their output formats.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace volley::client {

struct Summary {
  int bots = 0;
  int connected = 0;
  int finished = 0;             // Bots that have played a match to its end.
  std::string result = "null";  // The result of the last finished match, as JSON.
  std::uint64_t reconnections = 0;
  double seconds = 0;

  // Means over the bots that got into a room.
  double snapshots = 0;
  double bullets_seen = 0;
  double bullets_alive = 0;
  double kills_seen = 0;
  double bytes_per_second = 0;
  double datagrams_per_second = 0;
  double round_trip_ms = 0;
  double loss_percent = 0;
  double corrections = 0;
  double shots_confirmed = 0;
  double shots_refused = 0;

  /// How many bots stopped for each reason.
  std::map<std::string, int> failures;
};

[[nodiscard]] std::string status_line(const Summary& summary);
[[nodiscard]] std::string as_text(const Summary& summary);
[[nodiscard]] std::string as_json(const Summary& summary);

}  // namespace volley::client
