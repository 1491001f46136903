#include "client_stub/cli/summary.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

namespace volley::client {

std::string status_line(const Summary& summary) {
  return fmt::format("{:.0f} s  {}/{} bots  {:.0f} bullets  {:.0f} kills  {:.1f} kB/s  {:.0f} ms",
                     summary.seconds, summary.connected, summary.bots, summary.bullets_alive,
                     summary.kills_seen, summary.bytes_per_second / 1000, summary.round_trip_ms);
}

std::string as_text(const Summary& summary) {
  std::string text = fmt::format("{} of {} bots connected after {:.1f} s\n", summary.connected,
                                 summary.bots, summary.seconds);
  if (summary.finished > 0)
    text += fmt::format("{} played a match to its end: {}\n", summary.finished, summary.result);
  if (summary.snapshots > 0) {
    text += fmt::format(
        "each saw {:.0f} snapshots, {:.0f} bullets and {:.0f} kills\n"
        "each received {:.0f} bytes in {:.1f} datagrams a second, at a round trip of {:.0f} ms\n",
        summary.snapshots, summary.bullets_seen, summary.kills_seen, summary.bytes_per_second,
        summary.datagrams_per_second, summary.round_trip_ms);
    text += fmt::format(
        "each had {:.0f} shots confirmed and {:.0f} refused, and its place corrected {:.1f} "
        "times\n",
        summary.shots_confirmed, summary.shots_refused, summary.corrections);
  }
  if (summary.reconnections > 0)
    text += fmt::format("{} reconnections in all\n", summary.reconnections);
  for (const auto& [reason, bots] : summary.failures) {
    text += fmt::format("{} failed: {}\n", bots, reason);
  }
  return text;
}

// Boost.JSON would write 150.5 as 1.505E2.
std::string as_json(const Summary& summary) {
  boost::json::object failures;
  for (const auto& [reason, bots] : summary.failures) failures[reason] = bots;
  return fmt::format(
      R"({{"bots":{},"connected":{},"seconds":{:.2f},"snapshots":{:.1f},"bullets_seen":{:.1f},)"
      R"("bullets_alive":{:.1f},"kills_seen":{:.1f},"bytes_per_second":{:.1f},)"
      R"("datagrams_per_second":{:.2f},"round_trip_ms":{:.1f},"loss_percent":{:.1f},)"
      R"("corrections":{:.1f},"shots_confirmed":{:.1f},"shots_refused":{:.1f},)"
      R"("reconnections":{},"finished":{},"result":{},"failures":{}}})"
      "\n",
      summary.bots, summary.connected, summary.seconds, summary.snapshots, summary.bullets_seen,
      summary.bullets_alive, summary.kills_seen, summary.bytes_per_second,
      summary.datagrams_per_second, summary.round_trip_ms, summary.loss_percent,
      summary.corrections, summary.shots_confirmed, summary.shots_refused, summary.reconnections,
      summary.finished, summary.result, boost::json::serialize(failures));
}

}  // namespace volley::client
