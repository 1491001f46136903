#include "server/content/network.hpp"

#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "protocol/link/packet.hpp"
#include "server/sim/behaviours/behaviour.hpp"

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

bool is_new_bullet(const sim::BulletKind& kind) {
  const auto is_new_motion = [](const Motion& motion) {
    return motion.movement == Movement::curve || motion.is_aimed || motion.turn_by != Angle{};
  };
  const auto sets_speed = [](const auto& behaviour) {
    const auto young = behaviour->sub_bullets(1);
    return young && young->pattern->sets_speed();
  };
  return std::ranges::any_of(kind.ballistics.phases, is_new_motion) ||
         std::ranges::any_of(kind.phases, [&](const sim::Phase& phase) {
           return std::ranges::any_of(phase.behaviours, sets_speed);
         });
}

// Whether a client of version 1 would not see all of the game, or would predict it wrongly.
bool needs_version_2(const sim::Game& game) {
  const auto is_new_kind = [](const sim::EntityKind& kind) {
    return kind.preset == sim::Preset::entity || !kind.fields.empty() ||
           kind.player.acceleration != Fixed{};
  };
  const auto is_new_weapon = [](const Weapon& weapon) {
    const Pattern& pattern = weapon.pattern;
    return weapon.button > alt_fire_button || weapon.handling != Handling{} ||
           pattern.angle != Angle{} || pattern.is_absolute || pattern.sets_speed();
  };
  return game.class_count > 1 || !game.arena.low_walls().empty() ||
         game.buttons.size() > std::bit_width(dash_button) ||
         std::ranges::any_of(game.entities, is_new_kind) ||
         std::ranges::any_of(game.weapons, is_new_weapon) ||
         std::ranges::any_of(game.bullets, is_new_bullet);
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

void settle_wire_version(Section& root, Game& game) {
  if (!needs_version_2(game) && std::ranges::none_of(game.later_levels, needs_version_2)) return;
  NetworkSettings& network = game.network;
  network.least_version = 2;
  const auto least = static_cast<std::int32_t>(NetworkSettings::least_version_2_snapshot_bytes) *
                     network.snapshot_rate;
  network.least_bytes_per_second = std::max(network.least_bytes_per_second, least);
  if (network.bytes_per_second < least)
    root.complain("network", fmt::format("this game's snapshots are larger than the plainest, so "
                                         "bytes_per_second must be at least {}",
                                         least));
}

}  // namespace volley::content
