#include "server/content/network.hpp"

#include <cmath>

#include "protocol/link/packet.hpp"

namespace volley::content {
namespace {

constexpr double usual_bytes_per_second = 128'000;

void read_budget(Section& section, NetworkSettings& network) {
  const int snapshot_rate = network.snapshot_rate;
  const double least = NetworkSettings::least_snapshot_bytes * snapshot_rate;
  const double most =
      NetworkSettings::max_snapshot_datagrams * link::max_payload_size * snapshot_rate;
  const auto budget = section.number("bytes_per_second",
                                     {.least = least,
                                      .most = most,
                                      .whole = true,
                                      .fallback = std::clamp(usual_bytes_per_second, least, most),
                                      .reason = "for this snapshot_rate"});
  const double ceiling = budget.value_or(most);
  const auto floor = section.number("min_bytes_per_second",
                                    {.least = least,
                                     .most = ceiling,
                                     .whole = true,
                                     .fallback = std::max(least, std::floor(ceiling / 4)),
                                     .reason = "for this snapshot_rate and bytes_per_second"});
  network.bytes_per_second = static_cast<std::int32_t>(ceiling);
  network.least_bytes_per_second = static_cast<std::int32_t>(floor.value_or(least));
}

}  // namespace

void read_network(Section& section, const Declarations& declared, Game& game) {
  constexpr auto sides = std::to_array<std::string_view>({"target", "shooter"});
  Values values(section, declared);
  read_budget(section, game.network);
  game.rewind = {.max_ticks = values.time("max_rewind", {.most = 1, .fallback = 0.25}),
                 .includes_players = values.word("favour", sides) == 1};
  game.network.grace_ticks = values.long_time("reconnect_grace", 0, 30);
}

}  // namespace volley::content
