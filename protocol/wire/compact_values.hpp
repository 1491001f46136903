// The compact form of the values that records are made of. See bit_stream.hpp for how one function
// both writes and reads.
#pragma once

#include "protocol/wire/compact.hpp"

namespace volley::wire {

template <class Stream>
class ValueCoder {
 public:
  ValueCoder(Stream& bits, const CompactLayout& layout, CompactContext& known)
      : stream(bits), game(layout), context(known), last(known.last) {}

  bool flag(bool value) { return stream.bits(value ? 1 : 0, 1) != 0; }

  template <class Integer>
  void bits(Integer& value, int width) {
    value = static_cast<Integer>(stream.bits(static_cast<std::uint32_t>(value), width));
  }

  template <class Integer>
  void number(Integer& value, int order, std::uint32_t most = std::numeric_limits<Integer>::max()) {
    const std::uint32_t told = stream.number(static_cast<std::uint32_t>(value), order);
    stream.require(told <= most);
    value = static_cast<Integer>(std::min(told, most));
  }

  /// One bit if the value is the usual one. Otherwise that bit, and `width` more.
  template <class Integer>
  void usually(Integer& value, std::type_identity_t<Integer> usual, int width) {
    if (width > 0 && !flag(value == usual)) {
      bits(value, width);
    } else {
      value = usual;
    }
  }

  template <class Integer>
  void maybe(std::optional<Integer>& value, int width) {
    if (!flag(value.has_value())) return;
    Integer told = value.value_or(0);
    bits(told, width);
    value = told;
  }

  std::uint32_t gap(std::uint32_t value, CompactContext::Gaps& gaps) {
    value = stream.number(value, gaps.order);
    gaps.order = std::min((gaps.order + static_cast<int>(std::bit_width(value))) / 2, 16);
    return value;
  }

  // These two are for either sign: 0, -1, 1, -2 and so on count as 0, 1, 2, 3.
  std::int32_t offset(std::int32_t value, int order) {
    return unfolded(stream.number(folded(value), order));
  }
  std::int32_t offset(std::int32_t value, CompactContext::Gaps& gaps) {
    return unfolded(gap(folded(value), gaps));
  }

  /// For a number that is likely to be the same share of `cause` as those before it were.
  std::int32_t effect(std::int32_t value, std::int64_t cause, CompactContext::Trend& trend) {
    constexpr std::int64_t most = 1 << 16;
    cause = std::clamp<std::int64_t>(cause, 0, most);
    const auto likely = static_cast<std::uint32_t>((cause * trend.effects + trend.causes / 2) /
                                                   std::max<std::int64_t>(trend.causes, 1));
    if (cause == 0) return offset(value, 0);
    const auto told = static_cast<std::int32_t>(
        likely + offset(static_cast<std::int32_t>(value - likely), trend.errors));
    if (trend.causes == 0) trend.errors = {1};
    trend.causes += cause;
    trend.effects += std::clamp<std::int64_t>(told, 0, most);
    return told;
  }

  /// For a tick that is at most `most` before the datagram's.
  void age(Tick& tick, int order, std::int32_t most) {
    std::int32_t ticks = std::clamp(last.frame.tick - tick, 0, most);
    number(ticks, order, most);
    tick = last.frame.tick - ticks;
  }

  /// For a point on the lattice. Its `dropped` low bits are 0.
  void place(Vec& point, int dropped = 0) {
    coordinate(point.x, game.x_bits - dropped, dropped);
    coordinate(point.y, game.y_bits - dropped, dropped);
  }

  void coordinate(Fixed& length, int width, int dropped = 0) {
    const int shift = game.arena.lattice_shift() + dropped;
    length.raw =
        static_cast<std::int32_t>(stream.bits(length.raw >> shift, std::max(width, 0)) << shift);
  }

  /// The same in fewer bits if the point is at or near another.
  void place_near(Vec& point, Vec other) {
    constexpr int near_bits = 9;
    const Fixed reach{1 << (game.arena.lattice_shift() + near_bits - 1)};
    Vec shifted = point - other + Vec{reach, reach};
    if (!flag(Box{{}, Vec{reach, reach} * 2}.holds(shifted))) {
      place(point);
    } else if (flag(point == other)) {
      point = other;
    } else {
      coordinate(shifted.x, near_bits);
      coordinate(shifted.y, near_bits);
      point = other + shifted - Vec{reach, reach};
    }
  }

  void angle_near(Angle& angle, Angle other) {
    constexpr int near_bits = 11;
    constexpr Angle reach{1 << (near_bits - 1)};
    Angle shifted = angle - other + reach;
    bits(shifted.raw, flag(shifted.raw >> near_bits == 0) ? near_bits : 16);
    angle = other + shifted - reach;
  }

  /// For a `drift_speed`.
  void speed(Fixed& value) {
    std::int32_t steps = drift_speed(value).raw >> drift_speed_shift;
    number(steps, 7, max_drift_speed_steps);
    value = {steps << drift_speed_shift};
  }

  /// Cheapest for no turn, and for one as sharp as the last.
  void turn(TurnRate& rate) {
    if (flag(rate == TurnRate{})) return;
    const bool is_negative = flag(rate.raw < 0);
    if (!flag(std::abs(rate.raw) == last.turn.raw)) {
      const int dropped =
          flag(rate.raw % (1 << TurnRate::fraction_bits) == 0) ? TurnRate::fraction_bits : 0;
      std::int32_t size = std::abs(rate.raw) >> dropped;
      number(size, 14 - dropped, TurnRate::most >> dropped);
      last.turn = {size << dropped};
    }
    rate = {is_negative ? -last.turn.raw : last.turn.raw};
  }

  /// A player's last move, or none if that is over 127 lattice points along an axis.
  void step(Vec& move) {
    const int shift = game.arena.lattice_shift();
    std::int32_t x = move.x.raw >> shift;
    std::int32_t y = move.y.raw >> shift;
    if (!std::in_range<std::int8_t>(x) || !std::in_range<std::int8_t>(y)) x = y = 0;
    if (!walking_step(x, y) && !flag(x == 0 && y == 0)) {
      const auto sign_extended = [](auto byte) {
        return static_cast<std::int32_t>(byte ^ 0x80) - 0x80;
      };
      x = sign_extended(stream.bits(x, 8));
      y = sign_extended(stream.bits(y, 8));
    }
    move = {{x * (1 << shift)}, {y * (1 << shift)}};
  }

  Stream& stream;
  const CompactLayout& game;
  CompactContext& context;
  CompactContext::Last& last;

 private:
  static std::uint32_t folded(std::int32_t value) {
    return static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
  }
  static std::int32_t unfolded(std::uint32_t value) {
    return static_cast<std::int32_t>(value >> 1 ^ (0 - (value & 1)));
  }

  // A step at the usual speed is given by its octant and its shorter side, but for rounding.
  // Returns false, having taken one bit, for any other step.
  bool walking_step(std::int32_t& x, std::int32_t& y) {
    std::size_t shorter = std::min(std::abs(x), std::abs(y));
    std::int32_t excess = shorter < game.walk_sides
                              ? std::max(std::abs(x), std::abs(y)) - game.walk_long_sides[shorter]
                              : INT32_MAX;
    if (!flag(std::abs(excess) <= 1)) return false;
    const std::uint32_t octant =
        stream.bits((x < 0 ? 1 : 0) | (y < 0 ? 2 : 0) | (std::abs(y) > std::abs(x) ? 4 : 0), 3);
    bits(shorter, bits_to_count(game.walk_sides));
    stream.require(shorter < game.walk_sides);
    if (flag(excess != 0)) {
      excess = flag(excess > 0) ? 1 : -1;
    } else {
      excess = 0;
    }
    x = game.walk_long_sides[shorter % game.walk_long_sides.size()] + excess;
    y = static_cast<std::int32_t>(shorter);
    if ((octant & 4) != 0) std::swap(x, y);
    x = (octant & 1) != 0 ? -x : x;
    y = (octant & 2) != 0 ? -y : y;
    return true;
  }
};

}  // namespace volley::wire
