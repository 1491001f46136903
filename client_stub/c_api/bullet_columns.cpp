#include "client_stub/c_api/bullet_columns.hpp"

#include <bit>

namespace volley::client::c_api {

std::size_t BulletColumns::update(const Client* client) {
  if (client == nullptr) {
    keep_rows(0);
    return 0;
  }
  const BulletTable& table = client->replica()->bullets();
  const Screen screen = client->local_player()->screen();
  const std::optional<Forecast> blockers = screen.forecast();
  const Tick before = std::exchange(now_, screen.own_time()).tick;
  const Tick now = now_.tick;
  const BulletItems items(*client->replica(), now_);
  if (!items_ || now < before || items_->shooters() != items.shooters() ||
      had_blockers_ != blockers.has_value())
    keep_rows(0);
  items_ = items;
  had_blockers_ = blockers.has_value();

  const std::span<std::uint8_t> changed = table.changed_rows();
  if (std::exchange(sweeps_, table.sweeps()) != sweeps_) follow_rows(table);
  keep_rows(changed.size());
  const std::span<const Tick> kept_until = kept_until_;
  for (std::size_t index = 0; index < changed.size(); ++index)
    changed[index] |= static_cast<std::uint8_t>(now >= kept_until[index]);
  for (auto next = changed.begin(); (next = std::find(next, changed.end(), 1)) != changed.end();) {
    *next = 0;
    const std::size_t index = next - changed.begin();
    renew(index, table.row(index, now), screen, blockers);
  }
  screen.for_each_predicted_bullet(blockers, [this](const Bullet& bullet) {
    keep_rows(slots_.size() + 1);
    show(slots_.size() - 1, bullet, nullptr);
  });
  return columns_[0].size();
}

void BulletColumns::renew(std::size_t index, const BulletTable::Row& source, const Screen& screen,
                          const std::optional<Forecast>& blockers) {
  constexpr std::uint32_t longest_ticks = 1 << 20;
  Tick& until = kept_until_[index] = now_.tick + longest_ticks;
  if (source.flight == nullptr) {
    hide(index);
    return;
  }

  const std::optional<Bullet> bullet = screen.shown(*source.flight, source.id, now_, blockers);
  const LinearSegment& segment = source.flight->segment;
  // A blocker or an owner may move in any frame.
  const bool holds =
      !blockers && (bullet ? !is_attached(bullet->motion->movement) : !segment.is_alive);
  until = holds ? segment.start + std::min(segment.ticks, longest_ticks) : now_.tick;
  if (source.died) until = std::min(until, *source.died);
  if (bullet) {
    show(index, *bullet, holds ? &segment : nullptr);
  } else {
    hide(index);
  }
}

void BulletColumns::show(std::size_t index, const Bullet& bullet, const LinearSegment* segment) {
  std::uint32_t& slot = slots_[index];
  if (slot == no_slot) {
    slot = static_cast<Word>(columns_[0].size());
    for (std::vector<Word>& column : columns_) column.push_back(0);
  }
  const LinearSegment line =
      segment != nullptr
          ? *segment
          : LinearSegment{.start = now_.tick, .origin = bullet.position, .angle = bullet.angle};
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `update` has set it.
  const auto words = std::bit_cast<std::array<Word, item_words>>(items_->of(bullet));
  for (std::size_t word = 0; word < item_words; ++word) columns_[word][slot] = words[word];
  const auto keep = [&](Column value, Column rate, Word at_start, Word a_tick) {
    columns_[value][slot] = at_start - a_tick * line.start.value;
    columns_[rate][slot] = a_tick;
  };
  keep(x, step_x, line.origin.x.raw, line.step.x.raw);
  keep(y, step_y, line.origin.y.raw, line.step.y.raw);
  keep(angle, turn, line.angle.raw, line.turn);
  columns_[age][slot] = bullet.age - now_.tick.value;
  columns_[row_index][slot] = static_cast<Word>(index);
}

void BulletColumns::hide(std::size_t index) {
  const std::uint32_t slot = slots_[index];
  if (slot == no_slot) return;
  slots_[columns_[row_index].back()] = slot;
  slots_[index] = no_slot;
  for (std::vector<Word>& column : columns_) {
    column[slot] = column.back();
    column.pop_back();
  }
}

void BulletColumns::keep_rows(std::size_t count) {
  for (std::size_t index = count; index < slots_.size(); ++index) hide(index);
  slots_.resize(count, no_slot);
  kept_until_.resize(count, now_.tick);
}

void BulletColumns::follow_rows(const BulletTable& table) {
  const std::size_t count = table.changed_rows().size();
  std::size_t row = 0;
  for (std::size_t old = 0; old < slots_.size(); ++old) {
    const Tick until = std::exchange(kept_until_[old], now_.tick);
    // A predicted shot, whose id is not the table's, is kept for no longer than its frame.
    if (until <= now_.tick) hide(old);
    if (slots_[old] == no_slot) continue;
    const LifeId wanted{columns_[id][slots_[old]]};
    while (row < count && row < old && table.id_of_row(row) < wanted) ++row;
    if (row == count || table.id_of_row(row) != wanted) {
      hide(old);
      continue;
    }
    slots_[row] = std::exchange(slots_[old], no_slot);
    kept_until_[row] = until;
    columns_[row_index][slots_[row]] = static_cast<Word>(row);
    ++row;
  }
}

const BulletColumns::Word* BulletColumns::column(std::size_t word, Word* scratch) const {
  const std::span<const Word> kept = columns_.at(word);
  const auto compute = [&](auto float_of) {
    for (std::size_t slot = 0; slot < kept.size(); ++slot)
      scratch[slot] = std::bit_cast<Word>(float_of(slot));
    return scratch;
  };
  const auto present = [&](Column rate) {
    return [kept, rates = columns_[rate].data(), now = now_](std::size_t slot) {
      return static_cast<std::int32_t>(kept[slot] + rates[slot] * now.tick.value) +
             now.part_of(static_cast<std::int32_t>(rates[slot]));
    };
  };
  switch (word) {
    case x:
    case y:
      return compute([raw = present(word == x ? step_x : step_y)](std::size_t slot) {
        return units({raw(slot)});
      });
    case angle:
      return compute(
          [raw = present(turn)](std::size_t slot) { return radians(Angle::wrapped(raw(slot))); });
    case age:
      return compute([&](std::size_t slot) {
        return items_->seconds_of(static_cast<std::int32_t>(kept[slot] + now_.tick.value));
      });
    default: return kept.data();
  }
}

}  // namespace volley::client::c_api
