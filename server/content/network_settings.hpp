// The settings of a game that decide what its clients are sent. None affects the simulation.
#pragma once

#include <optional>

#include "protocol/motion/fixed.hpp"

namespace volley::content {

struct NetworkSettings {
  /// Enough for a player's largest own state, and a record or two.
  static constexpr std::size_t least_snapshot_bytes = 256;
  /// The same in a game that needs version 2, whose own states are larger.
  static constexpr std::size_t least_version_2_snapshot_bytes = 512;
  static constexpr std::size_t max_snapshot_datagrams = 8;

  /// The oldest version of the wire whose clients can play the game.
  std::uint16_t least_version = 1;
  int snapshot_rate = 0;
  /// The size of the box around a player that their client is sent. Nullopt for the whole arena.
  std::optional<Vec> view;
  /// How far off a client's copy of an entity or a steered bullet may be before it is corrected.
  Fixed tolerance;
  /// Each client's budget of payload. Congestion lowers it, down to `least_bytes_per_second`.
  std::int32_t bytes_per_second = 0;
  std::int32_t least_bytes_per_second = 0;
  /// How long a seat is kept after its connection is lost.
  std::int32_t grace_ticks = 0;
  /// Together with the players, at most `max_seats`.
  std::int32_t max_spectators = 0;
  /// Whether a join may ask to watch without the API key.
  bool lets_anyone_watch = false;
};

}  // namespace volley::content
