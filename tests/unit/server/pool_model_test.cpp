// Drives a pool and a naive model of it with the same random operations.
#include <deque>
#include <map>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "server/pool/pool.hpp"

namespace volley::pool {
namespace {

struct Payload {
  using Type = int;
};

struct PoolModel {
  void prewarm(std::uint32_t total) {
    total = std::min({total, limits.recycle_bin, room_cap});
    if (limits.soft_cap != 0) total = std::min(total, limits.soft_cap);
    for (; active.size() + bin.size() < total; ++stats.created) bin.emplace_front();
  }

  [[nodiscard]] std::optional<Refusal> refusal(Cap cap) const {
    const bool capped = limits.soft_cap != 0;
    if (capped && cap == Cap::hard && active.size() >= std::min(limits.hard_cap, limits.soft_cap)) {
      return Refusal::hard_cap;
    }
    if (capped && active.size() >= limits.soft_cap) return Refusal::soft_cap;
    if (active.size() >= room_cap) return Refusal::room_cap;
    return std::nullopt;
  }

  // Gives the slot that must be served, if that one has lived before.
  std::optional<SlotIndex> take(int life, Handle handle) {
    std::optional<SlotIndex> slot;
    if (bin.empty()) {
      ++stats.created;
    } else {
      slot = bin.back();
      bin.pop_back();
    }
    if (slot) ++stats.reused;
    ++stats.taken;
    active[life] = handle;
    return slot;
  }

  bool release(int life) {
    const auto ended = active.extract(life);
    if (ended.empty()) return false;
    ++stats.released;
    bin.emplace_back(ended.mapped().slot);
    for (; bin.size() > limits.recycle_bin; ++stats.discarded) bin.pop_front();
    return true;
  }

  Limits limits;
  std::uint32_t room_cap = 0;
  std::map<int, Handle> active;
  std::deque<std::optional<SlotIndex>> bin;  // The newest at the back.
  Stats stats;
};

void take_from_both(Pool<Payload>& pool, PoolModel& model, std::vector<Handle>& lives, Cap cap) {
  const auto life = static_cast<int>(lives.size());
  const Taken taken = pool.take(cap, life);
  RC_ASSERT(taken.refusal == model.refusal(cap));
  if (taken.refusal) {
    ++model.stats.refusals[static_cast<std::size_t>(*taken.refusal)];
    return;
  }
  RC_ASSERT(model.take(life, taken.handle).value_or(taken.handle.slot) == taken.handle.slot);
  lives.push_back(taken.handle);
}

void check_agreement(const Pool<Payload>& pool, PoolModel& model,
                     const std::vector<Handle>& lives) {
  const Stats& stats = pool.stats();
  model.stats.active = model.active.size();
  model.stats.parked = model.bin.size();
  RC_ASSERT(stats == model.stats);
  RC_ASSERT(stats.taken - stats.released == stats.active);
  RC_ASSERT(stats.created - stats.discarded == stats.active + stats.parked);

  std::map<int, Handle> found;
  for (int life = 0; life < std::ssize(lives); ++life) {
    const std::optional<Row> row = pool.find(lives[life]);
    if (!row) continue;
    RC_ASSERT(*row < pool.size() && pool.at<Payload>(*row) == life);
    found[life] = pool.handle_at(*row);
  }
  RC_ASSERT(found == model.active);
}

RC_GTEST_PROP(PoolProperty, AgreesWithASimpleModel, ()) {
  const auto up_to = [](std::uint32_t most) { return *rc::gen::inRange(0U, most + 1); };
  const std::uint32_t hard_cap = 1 + up_to(90);
  const Limits limits{hard_cap, hard_cap + up_to(30), up_to(80), up_to(100)};
  Group group{.max_active = 1 + up_to(200)};
  Pool<Payload> pool(limits, group);
  PoolModel model{.limits = limits, .room_cap = group.max_active};
  model.prewarm(limits.prewarm);
  std::vector<Handle> lives;

  for (std::uint32_t steps = up_to(80); steps > 0; --steps) {
    const std::uint32_t operation = up_to(9);
    const std::uint32_t amount = up_to(operation < 2 ? 150 : 40);
    if (operation == 0) {
      pool.prewarm(amount);
      model.prewarm(amount);
    } else if (operation == 1) {
      model.limits.soft_cap = amount % 4 == 0 ? 0 : amount;
      pool.set_max(model.limits.soft_cap);
    }
    for (std::uint32_t done = 0; operation >= 2 && done < amount; ++done) {
      if (operation < 6 || lives.empty()) {
        take_from_both(pool, model, lives, operation % 2 == 0 ? Cap::hard : Cap::soft);
      } else {
        const auto count = static_cast<std::uint32_t>(lives.size());
        const auto life = static_cast<int>(count - 1 - up_to(std::min(count - 1, 120U)));
        RC_ASSERT(pool.release(lives[life]) == model.release(life));
      }
    }
    check_agreement(pool, model, lives);
    RC_ASSERT(group.active == pool.size());
  }
}

}  // namespace
}  // namespace volley::pool
