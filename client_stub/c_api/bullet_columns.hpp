// The frame's bullets as one array for each word of a volley_bullet, in no order.
//
// It serves the browser and Godot, where making each struct anew takes too long. Most bullets fly
// in a line for seconds, so their words are kept, and those that change are computed on demand.
#pragma once

#include "client_stub/c_api/bullet_items.hpp"

namespace volley::client::c_api {

class BulletColumns {
 public:
  using Word = std::uint32_t;

  /// Brings them up to the client's frame, and returns how many bullets that has.
  std::size_t update(const Client* client);
  /// Returns that word of each bullet, which it may compute in `scratch`.
  [[nodiscard]] const Word* column(std::size_t word, Word* scratch) const;

 private:
  static constexpr std::size_t item_words = sizeof(volley_bullet) / sizeof(Word);
  /// The words that change with time are kept as integers, extrapolated back to tick 0. That
  /// arithmetic wraps, and so stays exact. Their rates follow the item's words.
  enum Column : std::uint8_t {
    x = offsetof(volley_bullet, x) / sizeof(Word),
    y = offsetof(volley_bullet, y) / sizeof(Word),
    angle = offsetof(volley_bullet, angle) / sizeof(Word),
    age = offsetof(volley_bullet, age) / sizeof(Word),
    id = offsetof(volley_bullet, id) / sizeof(Word),
    step_x = item_words,
    step_y = item_words + 1,
    turn = item_words + 2,
    row_index = item_words + 3,
    columns = item_words + 4
  };
  static constexpr std::uint32_t no_slot = UINT32_MAX;

  void renew(std::size_t index, const BulletTable::Row& source, const Screen& screen,
             const std::optional<Forecast>& blockers);
  /// Keeps a bullet for this frame alone, unless it has a segment.
  void show(std::size_t index, const Bullet& bullet, const LinearSegment* segment);
  void hide(std::size_t index);
  void keep_rows(std::size_t count);
  /// Finds the shown bullets' rows again, after a sweep of the table.
  void follow_rows(const BulletTable& table);

  std::optional<BulletItems> items_;
  Instant now_;
  std::uint32_t sweeps_ = 0;
  bool had_blockers_ = false;
  // These two have an entry for each row of the bullet table, and then for each predicted shot.
  std::vector<Tick> kept_until_;
  std::vector<std::uint32_t> slots_;  // The index in the columns, if it is shown.
  std::array<std::vector<Word>, columns> columns_;
};

}  // namespace volley::client::c_api
