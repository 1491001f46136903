// The natives with which the rules act for a backend: reports, and turning players away.

#include <fmt/format.h>
#include <utf8.h>

#include "protocol/link/ticket.hpp"
#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

constexpr std::size_t max_report_bytes = 1 << 20;
// A full room can report each player's largest profile at once, twice over.
constexpr std::size_t report_burst_bytes = 16 << 20;
// Each takes a file, however small it is.
constexpr std::size_t least_report_cost = 4 << 10;

int report(ScriptContext& context, Arguments& in) {
  const std::string_view json = in.text("the report");
  if (json.size() > max_report_bytes)
    in.refuse(fmt::format("the report takes {} bytes as JSON, and {} is the most", json.size(),
                          max_report_bytes));
  const std::size_t cost = std::max(json.size(), least_report_cost);
  if (context.report_bytes + cost > report_burst_bytes)
    in.refuse(fmt::format(
        "too many reports: a match may make {} or {} MiB at once, and {} or {} KiB a second",
        report_burst_bytes / least_report_cost, report_burst_bytes >> 20,
        report_bytes_per_second / least_report_cost, report_bytes_per_second >> 10));
  context.report_bytes += cost;
  context.output.reports.emplace_back(json);
  return 0;
}

// A reason may be a moderator's typing, which must not end the room.
std::string as_one_line(std::string_view given) {
  const std::string text =
      utf8::replace_invalid(std::string(link::shortened_name(given, link::max_reason_bytes)));
  std::string line;
  for (auto next = text.begin(); next != text.end();) {
    const auto first = next;
    utf8::next(next, text.end());
    const std::string_view character(first, next);
    line += link::is_label(character) ? character : " ";
  }
  return std::string(link::shortened_name(line, link::max_reason_bytes));
}

// Returns the reason as the player gets it.
int kick(ScriptContext& context, Arguments& in) {
  const Seat seat = context.player(in).seat;
  const std::string reason = as_one_line(in.text("the reason"));
  return in.results(context.output.requests.kicks.try_emplace(seat, reason).first->second);
}

constexpr auto all_backend_natives =
    std::to_array<NamedNative>({{"report", report}, {"kick", kick}});

}  // namespace

std::span<const NamedNative> backend_natives() { return all_backend_natives; }

}  // namespace volley::script
