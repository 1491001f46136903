// Which targets a bullet or a chain must leave alone, and until when.
#pragma once

#include "protocol/motion/serial.hpp"
#include "server/pool/struct_pool.hpp"

namespace volley::sim {

/// A set is a list of these, and is named by the handle of its first. The null handle is empty.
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

/// For `ticks`, or for good. False if that needs a block and the pool refuses.
[[nodiscard]] bool remember(HitSetPool& blocks, pool::Handle& set, EntityId target, Tick now,
                            std::optional<std::int32_t> ticks);

void release_hit_set(HitSetPool& blocks, pool::Handle set);

}  // namespace volley::sim
