// A client's input buffer. An intent is one tick's input, stamped with the tick that it is for.
// However many a client sends, one applies per tick.
#pragma once

#include <array>
#include <utility>

#include "protocol/wire/records.hpp"

namespace volley::host {

class IntentQueue {
 public:
  /// An intent stamped further ahead than this is dropped.
  static constexpr std::int32_t horizon_ticks = 128;

  /// `now` is the tick that ran last.
  IntentQueue(Tick now, int tick_rate);

  /// A late intent applies to the next tick, unless a newer one has applied already. Either way, a
  /// button press that was missed acts once, if it is under a quarter of a second old.
  void put(Tick stamp, const Intent& intent);

  /// Returns the next tick's intent. Without a new one the last repeats, for a quarter of a second.
  [[nodiscard]] Intent advance();

  /// Measures how early a packet's intents came. Call it only for the newest packet so far.
  void note_arrival(Tick first, Tick last);
  /// Returns the least slack of any intent since the last call, by which the client steers its
  /// clock, or nullopt if no new intent came.
  [[nodiscard]] std::optional<wire::InputReport> take_report() {
    return std::exchange(report_, std::nullopt);
  }

 private:
  struct Stamped {
    Tick stamp;
    Intent intent;
  };

  void hold(const Stamped& next);

  Tick now_;
  std::int32_t hold_ticks_;
  Stamped held_;
  Tick held_since_;
  Buttons missed_presses_ = 0;
  Buttons held_buttons_ = 0;                 // Down in the last two intents, so more than a tap.
  std::array<Tick, max_buttons> last_down_;  // The last tick in which each was applied as down.
  std::optional<Intent> missed_;             // The latest intent with a missed press.
  std::optional<Tick> newest_stamp_;
  std::optional<wire::InputReport> report_;
  std::array<Stamped, horizon_ticks> waiting_;  // By stamp, modulo the horizon.
};

}  // namespace volley::host
