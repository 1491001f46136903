// The hot loop of a game with a view: finds the bullets of a block that may have come into
// someone's.
#pragma once

#include <span>

#include "server/replication/views.hpp"
#include "server/sim/bullet_pool.hpp"

namespace volley::replication {

struct Mesh {
  const Views& views;
  /// A bullet counts as covering its way for so many ticks, and the margin around that.
  std::int32_t ticks = 0;
  Fixed margin;
  /// By slot, the clients that do not count. The last set stands for any further slots.
  std::span<const sim::SeatSet> seen_to;
};

/// Gives a bit for each row, whether it is active or not.
using Sieve = std::uint32_t (*)(sim::BulletPool::Block& block, const Mesh& mesh);

/// The same loop compiled for different processors. Their results are identical.
[[nodiscard]] Sieve baseline_sieve();
[[nodiscard]] Sieve fastest_sieve();

}  // namespace volley::replication
