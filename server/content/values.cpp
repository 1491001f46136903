#include "server/content/values.hpp"

#include <cmath>

namespace volley::content {
namespace {

struct Scale {
  Range range;
  double factor = 1;
};

// With no tick rate, the widest bounds that any would give.
Scale scale_of(sim::Unit unit, std::optional<int> known_rate) {
  const double rate = known_rate.value_or(unit == sim::Unit::time ? min_tick_rate : max_tick_rate);
  constexpr double per_degree = Angle::full_turn / 360.0;
  switch (unit) {
    case sim::Unit::count: return {{.most = 1'000'000, .whole = true}};
    case sim::Unit::length: return {{.most = max_radius.to_double()}, Fixed::one};
    case sim::Unit::speed:
      return {
          {.most = max_speed.to_double() * rate, .reason = "in units a second, at this tick_rate"},
          Fixed::one / rate};
    case sim::Unit::acceleration:
      return {{.most = max_speed.to_double() * rate * rate,
               .reason = "in units a second squared, at this tick_rate"},
              Fixed::one / rate / rate};
    case sim::Unit::time:
      return {{.most = std::floor(max_lifetime_ticks / rate),
               .reason = "in seconds, at this tick_rate"},
              rate};
    case sim::Unit::angle:
      return {{.least = -360, .most = 360, .reason = "in degrees"}, per_degree};
    case sim::Unit::turn_rate:
      return {{.least = -180 * rate,
               .most = 180 * rate,
               .reason = "in degrees a second, at this tick_rate"},
              per_degree * (1 << TurnRate::fraction_bits) / rate};
    case sim::Unit::ratio: break;
  }
  return {{.most = Ratio::most}, Ratio::one};
}

Names names_of(sim::Parameters::Words words) { return {.all = {words.begin(), words.end()}}; }

}  // namespace

Fixed to_fixed(double units) {
  return {static_cast<std::int32_t>(std::lround(units * Fixed::one))};
}

std::optional<std::int32_t> Values::checked(std::string_view key, sim::Unit unit,
                                            const sim::Bounds& bounds) {
  auto [range, factor] = scale_of(unit, declared_.tick_rate);
  range.least = bounds.least.value_or(range.least);
  range.most = bounds.most.value_or(range.most);
  const auto usual = std::ranges::find(defaults_, key, &Default::key);
  range.fallback = usual != defaults_.end() ? usual->value : bounds.fallback;
  if (bounds.most && unit == sim::Unit::time) range.reason = "in seconds";

  const std::optional<double> value = section_.number(key, range);
  if (!value) return std::nullopt;
  const auto scaled = static_cast<std::int32_t>(std::lround(*value * factor));
  return *value > 0 ? std::max(scaled, 1) : scaled;
}

std::size_t Values::word(std::string_view key, Words words) {
  return section_.has(key) ? section_.choice(key, names_of(words)).value_or(0) : 0;
}

unsigned Values::word_set(std::string_view key, Words words) {
  unsigned bits = section_.has(key) ? 0 : (1U << words.size()) - 1;
  for (const std::size_t index : section_.choices(key, names_of(words), words.size()))
    bits |= 1U << index;
  return bits;
}

BulletKindIndex Values::bullet(std::string_view key) {
  return static_cast<BulletKindIndex>(section_.choice(key, declared_.bullets).value_or(0));
}

sim::EffectIndex Values::effect(std::string_view key) {
  return static_cast<sim::EffectIndex>(section_.choice(key, declared_.effects).value_or(0));
}

WeaponIndex Values::weapon(std::string_view key) {
  return static_cast<WeaponIndex>(section_.choice(key, declared_.weapons).value_or(0));
}

std::vector<WeaponIndex> Values::weapons(std::string_view one, std::string_view many) {
  const bool has_many = section_.has(many);
  // Either key of a class replaces both of [player].
  const bool has_one =
      one != many && section_.has(one) && !(has_many && section_.is_inherited(one));
  if (has_one && has_many && !section_.is_inherited(many))
    section_.complain(one, std::string(many) + " is set too; keep one of the two");
  const auto chosen = section_.choices(has_one ? one : many, declared_.weapons, max_weapons_held);
  return {chosen.begin(), chosen.end()};
}

std::vector<std::pair<sim::KindIndex, Ratio>> Values::pickup_chances(std::string_view key) {
  Names droppable = declared_.pickups;
  std::ranges::copy(declared_.entities.all, std::back_inserter(droppable.all));
  if (!declared_.entities.all.empty()) droppable.home += " or " + declared_.entities.home;
  std::vector<std::pair<sim::KindIndex, Ratio>> chances;
  for (const auto& [pickup, chance] :
       section_.amounts(key, droppable, {.most = 1, .reason = "as a chance"})) {
    chances.emplace_back(declared_.pickup_kind(pickup),
                         Ratio{static_cast<std::int32_t>(std::ceil(chance * Ratio::one))});
  }
  return chances;
}

std::optional<Allegiance> Values::team(std::string_view key) {
  if (!section_.has(key)) return std::nullopt;
  const std::size_t teams = declared_.teams.size();
  return sim::Game::side_at(
      section_.choice(key, {sim::Game::side_names(declared_.teams)}).value_or(teams), teams);
}

Drag Values::drag(std::string_view key, double fallback) {
  const double lost =
      section_
          .number(key, {.most = 1,
                        .fallback = fallback,
                        .reason = "the share of its speed that it loses in a second"})
          .value_or(0);
  const double kept = std::pow(1 - lost, 1.0 / declared_.tick_rate.value_or(1));
  return {static_cast<std::int32_t>(std::lround(kept * Drag::none))};
}

Buttons Values::button(std::string_view key, Buttons fallback) {
  if (!section_.has(key)) return fallback;
  Names names = declared_.buttons;
  names.all.emplace_back("none");
  names.home = "buttons";
  const std::size_t index = section_.choice(key, names).value_or(0);
  return static_cast<Buttons>(index + 1 < names.all.size() ? 1U << index : 0);
}

void Values::table(std::string_view key, const std::function<void(Parameters&)>& read) {
  section_.table(key, [&](Section& inner) {
    Values values(inner, declared_);
    read(values);
  });
}

}  // namespace volley::content
