// Holds a client's intents until their ticks. However many it sends, one applies per tick.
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

  /// One that comes late applies to the next tick, unless a newer one has applied already. A press
  /// that has been missed acts once in any case, if it is under a quarter of a second old.
  void put(Tick stamp, const Intent& intent);

  /// Moves on one tick. Without a new intent the last one is held, for a quarter of a second.
  [[nodiscard]] Intent advance();

  /// For the stamps of a packet that is newer than any before it.
  void note_arrival(Tick first, Tick last);
  /// On the least early intent since the last call.
  [[nodiscard]] std::optional<wire::InputReport> take_report() {
    return std::exchange(report_, std::nullopt);
  }

 private:
  struct Stamped {
    Tick stamp;
    Intent intent;
  };

  struct Button {
    bool Intent::* field = nullptr;
    Tick last_down;  // As applied.
    bool is_owed = false;
    bool is_steady = false;  // It was down in the last two intents, so it is more than a tap.
  };

  void hold(const Stamped& next);

  Tick now_;
  std::int32_t hold_ticks_;
  Stamped held_;
  Tick held_since_;
  std::array<Button, 3> buttons_;
  std::optional<Intent> missed_;  // The latest with a press that is owed.
  std::optional<Tick> newest_stamp_;
  std::optional<wire::InputReport> report_;
  std::array<Stamped, horizon_ticks> waiting_;  // By stamp, modulo the horizon.
};

}  // namespace volley::host
