#include "server/host/rooms/time_share.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {

using namespace std::chrono_literals;

void TimeShare::note_tick(link::Duration spent, link::Duration in_scripts) {
  // Anything longer was a suspension of the process, and no fault of the room's.
  constexpr link::Duration longest_tick = 500ms;
  last_tick_cost_ = std::min(spent, longest_tick);
  tick_cost_ += (last_tick_cost_ - tick_cost_) / 4;
  second_.spent += last_tick_cost_;
  second_.in_scripts += std::min(in_scripts, last_tick_cost_);
  ++second_.ticks;
}

void TimeShare::end_second(link::Time now, const std::string& room_name) {
  const link::Time ended = std::exchange(second_ends_, now + 1s);
  if (ended == link::Time::min()) return;
  const auto [spent, in_scripts, ticks, dropped_ticks] = std::exchange(second_, {});
  const double seconds = std::chrono::duration<double>(now - ended + 1s).count();
  const auto per_second = [seconds](std::int64_t count) {
    return static_cast<std::uint32_t>(std::lround(static_cast<double>(count) / seconds));
  };
  const bool was_slowed = report_.is_slowed;
  report_ = {.microseconds_per_second = per_second(spent / 1us),
             .script_microseconds_per_second = per_second(in_scripts / 1us),
             .ticks_per_second = per_second(ticks),
             .is_slowed = dropped_ticks > 0};
  if (report_.is_slowed == was_slowed) return;
  if (was_slowed) {
    spdlog::info("room {:?} is no longer slowed", room_name);
    return;
  }
  spdlog::warn(
      "room {:?} is slowed to {} ticks a second, so that others keep theirs: a tick takes {:.1f} "
      "ms, "
      "{}% of it in scripts",
      room_name, report_.ticks_per_second,
      std::chrono::duration<double, std::milli>(tick_cost_).count(),
      100 * in_scripts / std::max(spent, link::Duration(1)));
}

}  // namespace volley::host
