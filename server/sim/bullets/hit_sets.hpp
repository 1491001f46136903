// Which targets a bullet or a chain must leave alone, and until when.
#pragma once

#include "protocol/motion/serial.hpp"
#include "server/pool/struct_pool.hpp"

namespace volley::sim {

/// A hit set is a linked list of these, named by the handle of the first. The null handle is the
/// empty set.
struct HitBlock {
  struct Entry {
    EntityId target;
    Tick until;
  };

  pool::Handle next;
  std::uint32_t size = 0;
  std::array<Entry, 14> entries{};
};

using HitSetPool = pool::StructPool<HitBlock>;

[[nodiscard]] bool remembers(const HitSetPool& blocks, pool::Handle set, EntityId target, Tick now);

/// Adds the target for `ticks`, or for good if that is nullopt. Returns false if that needs a block
/// and the pool refuses.
[[nodiscard]] bool remember(HitSetPool& blocks, pool::Handle& set, EntityId target, Tick now,
                            std::optional<std::int32_t> ticks);

void release_hit_set(HitSetPool& blocks, pool::Handle set);

}  // namespace volley::sim
