#include "server/agones/room_counter.hpp"

#include <algorithm>
#include <utility>

namespace volley::agones {
namespace {

// No server has more rooms, so a wild count cannot use up the memory.
constexpr std::int64_t max_new_allocations = 1'000'000;

}  // namespace

std::int64_t RoomCounter::update(const Reading& reading, link::Time now) {
  const std::int64_t rise = reading.count - std::exchange(known_count_, reading.count);
  std::int64_t new_allocations = std::clamp<std::int64_t>(rise, 0, max_new_allocations);
  if (reading.is_newly_allocated && reading.count == 0) new_allocations = 1;
  allocations_.insert(allocations_.end(), new_allocations, now + allocation_timeout);

  std::uint64_t new_rooms =
      reading.rooms_opened - std::exchange(known_opened_, reading.rooms_opened);
  while (!allocations_.empty() && allocations_.front() <= now) allocations_.pop_front();
  for (; new_rooms > 0 && !allocations_.empty(); --new_rooms) allocations_.pop_front();
  return reading.rooms + std::ssize(allocations_);
}

}  // namespace volley::agones
