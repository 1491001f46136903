#include "server/replication/relevancy/cull.hpp"

#include <bit>

namespace volley::replication {
namespace {

using Lengths = std::array<Fixed, pool::block_rows>;
using Cells = std::array<std::int16_t, pool::block_rows>;
// A set of seats in one register.
using Lanes [[gnu::vector_size(sizeof(sim::SeatSet))]] = std::uint64_t;

// Velocities lose these low bits, so that the distance that a row covers cannot overflow.
constexpr int dropped_bits = 8;

[[gnu::always_inline]] inline Lanes lanes_of(const sim::SeatSet& seats) {
  return std::bit_cast<Lanes>(seats);
}

// Returns 1 or 0.
[[gnu::always_inline]] inline std::uint32_t is_any(Lanes seats) {
  return static_cast<std::uint32_t>((seats[0] | seats[1]) != 0);
}

// For each row, the first and the last cell along one axis.
struct Extents {
  [[gnu::always_inline]] Extents(const Lengths& places, const Lengths& speeds,
                                 const CullSettings& settings, std::int32_t cells) {
    const std::int32_t ticks = settings.ticks;
    const std::int32_t margin =
        (settings.margin.raw >> dropped_bits) + ticks + 2;  // Covers rounding.
    const int shift = settings.views.layout().shift - dropped_bits;
    const auto cell_at = [&](std::int32_t place) {
      return static_cast<std::int16_t>(std::min(std::max(place >> shift, 0), cells - 1));
    };
    for (pool::Row row = 0; row < pool::block_rows; ++row) {
      const std::int32_t from = places[row].raw >> dropped_bits;
      const std::int32_t to = from + (speeds[row].raw >> dropped_bits) * ticks;
      first[row] = cell_at(std::min(from, to) - margin);
      last[row] = cell_at(std::max(from, to) + margin);
    }
  }

  Cells first;
  Cells last;
};

// Returns, for each row, all bits if the cache is about the life that is in it, and else none.
template <class Mask>
[[gnu::always_inline]] inline std::array<Mask, pool::block_rows> matches(
    const sim::BulletPool::Block& block, const RelevancyCache::Block& cache) {
  std::array<Mask, pool::block_rows> masks;
  for (pool::Row row = 0; row < pool::block_rows; ++row)
    masks[row] = block.handles()[row].generation == cache.generations[row] ? ~Mask{} : Mask{};
  return masks;
}

// With few seats, testing all rows against one view at a time is quicker than a look-up for each.
[[gnu::always_inline]] inline std::uint32_t cull_for_few(const sim::BulletPool::Block& block,
                                                         const RelevancyCache::Block& cache,
                                                         const Views& views, const Extents& across,
                                                         const Extents& down) {
  using FewSeats = RelevancyCache::FewSeats;
  std::array<FewSeats, pool::block_rows> seeing{};
  for (const auto& [seat, cells] : views.all()) {
    const auto bit = static_cast<FewSeats>(1U << seat);
    const auto [left, top, right, bottom] = cells;
    for (pool::Row row = 0; row < pool::block_rows; ++row) {
      // Negative if there is a gap on any side.
      const auto overlap =
          static_cast<std::int16_t>((across.last[row] - left) | (right - across.first[row]) |
                                    (down.last[row] - top) | (bottom - down.first[row]));
      seeing[row] |= static_cast<FewSeats>(bit & ~(overlap >> 15));
    }
  }
  const auto holds = matches<FewSeats>(block, cache);
  std::uint32_t rows = 0;
  for (pool::Row row = 0; row < pool::block_rows; ++row)
    rows |= static_cast<std::uint32_t>((seeing[row] & ~(cache.few[row] & holds[row])) != 0) << row;
  return rows;
}

[[gnu::always_inline]] inline std::uint32_t cull_for_many(const sim::BulletPool::Block& block,
                                                          const RelevancyCache::Block& cache,
                                                          const Views& views, const Extents& across,
                                                          const Extents& down) {
  const auto holds = matches<std::uint64_t>(block, cache);
  const Views::Axis& x = views.across();
  const Views::Axis& y = views.down();
  std::uint32_t rows = 0;
#pragma GCC unroll 4
  for (pool::Row row = pool::block_rows; row-- > 0;) {
    const Lanes seeing = lanes_of(x.started[across.last[row]]) &
                         lanes_of(x.unended[across.first[row]]) &
                         lanes_of(y.started[down.last[row]]) & lanes_of(y.unended[down.first[row]]);
    rows = 2 * rows + is_any(seeing & ~(lanes_of(cache.all[row]) & holds[row]));
  }
  return rows;
}

[[gnu::always_inline]] inline std::uint32_t cull(sim::BulletPool::Block& block,
                                                 const RelevancyCache::Block& cache,
                                                 const CullSettings& settings) {
  namespace column = sim::column;
  const Extents across(block.column<column::X>(), block.column<column::VelocityX>(), settings,
                       settings.views.layout().columns);
  const Extents down(block.column<column::Y>(), block.column<column::VelocityY>(), settings,
                     settings.views.layout().rows);
  return has_few_seats(settings.views) ? cull_for_few(block, cache, settings.views, across, down)
                                       : cull_for_many(block, cache, settings.views, across, down);
}

std::uint32_t cull_baseline(sim::BulletPool::Block& block, const RelevancyCache::Block& cache,
                            const CullSettings& settings) {
  return cull(block, cache, settings);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] std::uint32_t cull_avx2(sim::BulletPool::Block& block,
                                                const RelevancyCache::Block& cache,
                                                const CullSettings& settings) {
  return cull(block, cache, settings);
}
#endif

}  // namespace

CullBlock baseline_cull() { return cull_baseline; }

CullBlock fastest_cull() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return cull_avx2;
#endif
  return cull_baseline;
}

}  // namespace volley::replication
