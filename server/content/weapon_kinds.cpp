#include "server/content/weapon_kinds.hpp"

#include <cmath>

#include <fmt/format.h>

#include "server/content/client_state.hpp"
#include "server/content/pool_limits.hpp"
#include "server/sim/behaviours/aim_ahead.hpp"
#include "server/sim/behaviours/table.hpp"

namespace volley::content {
namespace {

// Fire rates are kept to a millionth of a shot a second.
constexpr std::int32_t fire_rate_scale = 1'000'000;
// In seconds. It covers a round trip of 150 ms, with its jitter and one lost snapshot.
constexpr double usual_aim_lead = 0.4;

// A phase changes what it names, and keeps the rest of the phase before.
class BulletReader {
 public:
  explicit BulletReader(const Declarations& declared) : declared_(declared) {}

  sim::BulletKind read(const std::string& name, Section& bullet) {
    const bool is_beam = bullet.has("beam") && !bullet.is_false("beam");
    for (const std::string_view key : {"lifetime", "speed", "phases", "bounce"}) {
      if (is_beam && bullet.has(key))
        bullet.complain(key, "a beam is over at once; leave this out");
    }
    const auto lifetime = is_beam
                              ? 1
                              : Values(bullet, declared_)
                                    .checked("lifetime", sim::Unit::time, {.least = sim::instant});
    kind_ = {.name = name,
             .ballistics = {.phases = {}, .lifetime_ticks = lifetime.value_or(max_lifetime_ticks)},
             .phases = {}};
    read_phase(bullet);
    if (bullet.has("heading"))
      bullet.complain("heading",
                      "the first phase heads where it is fired; give the weapon an angle, or put "
                      "this in one of the phases");
    if (is_beam) return std::move(kind_);
    bullet.tables("phases", max_phases - 1, [this](Section& phase) {
      if (phase.has("beam"))
        phase.complain("beam", "a beam is a bullet of its own; fire one with split");
      read_age(phase);
      read_phase(phase);
      read_heading(phase);
    });
    return std::move(kind_);
  }

 private:
  void read_age(Section& phase) {
    const auto age =
        Values(phase, declared_).checked("at", sim::Unit::time, {.least = sim::instant});
    if (!age) return;
    if (*age <= motion_.from_age || *age >= kind_.ballistics.lifetime_ticks) {
      const double tick_rate = declared_.tick_rate.value_or(min_tick_rate);
      phase.complain("at", fmt::format("must be at least a tick after the phase before, at {:.4g}, "
                                       "and before the lifetime ends, at {:.4g}",
                                       motion_.from_age / tick_rate,
                                       kind_.ballistics.lifetime_ticks / tick_rate));
      return;
    }
    motion_.speed = kind_.ballistics.phases.back().speed_after(*age - motion_.from_age);
    motion_.from_age = *age;
  }

  // Unlike the other keys, a heading is not handed on to the next phase.
  void read_heading(Section& section) {
    constexpr auto words = std::to_array<std::string_view>({"aimed"});
    Values values(section, declared_);
    std::vector<Motion>& motions = kind_.ballistics.phases;
    Motion& motion = motions.back();
    motion.keeps_speed =
        !section.has("speed") && motions[motions.size() - 2].movement != Movement::accelerate;
    if (!section.is_text("heading")) {
      motion.turn_by = Angle::wrapped(values.number("heading", sim::Unit::angle, {.fallback = 0}));
      if (section.has("aim_lead"))
        section.complain("aim_lead", R"(this is for a phase with heading = "aimed"; set that too)");
      return;
    }
    values.word("heading", words);
    motion.is_aimed = true;
    const std::int32_t lead = values.time("aim_lead", {.most = 10, .fallback = usual_aim_lead});
    // A bullet keeps one aim at a time, so it picks none before it has used the last.
    const std::int32_t age = std::max(motion.from_age - lead, last_aimed_age_ + 1);
    last_aimed_age_ = motion.from_age;
    kind_.phases.back().aim_age = age;
    const std::size_t picking = kind_.ballistics.phase_at(age - 1);
    kind_.phases[picking].behaviours.push_back(std::make_shared<sim::behaviours::AimAhead>(
        age - motions[picking].from_age, static_cast<std::uint8_t>(motions.size() - 1)));
  }

  void read_phase(Section& section) {
    Values values(section, declared_);
    const bool is_first = kind_.phases.empty();
    if (values.has("speed")) motion_.speed = values.speed("speed");
    if (values.has("radius") || is_first) motion_.radius = values.length("radius");
    if (values.has("damage") || is_first) phase_.damage = values.health("damage", 0);
    phase_.solid = values.flag("solid", phase_.solid);
    read_behaviours(section);

    Motion& motion = kind_.ballistics.phases.emplace_back(motion_);
    sim::Phase& phase = kind_.phases.emplace_back(phase_);
    for (const auto& behaviour : behaviours_) {
      if (!behaviour) continue;
      behaviour->shape(motion, phase);
      phase.behaviours.push_back(behaviour);
    }
  }

  void read_behaviours(Section& section) {
    const auto types = sim::behaviour_types();
    std::string movement;
    for (std::size_t at = 0; at < types.size(); ++at) {
      const sim::BehaviourType& type = types[at];
      if (!section.has(type.name)) continue;
      behaviours_[at].reset();
      if (section.is_false(type.name)) continue;

      if (type.is_movement) {
        if (!movement.empty()) {
          section.complain(type.name, "a bullet has one movement at a time, and this one has " +
                                          movement + "; put one of the two in a later phase");
        }
        movement = type.name;
        drop_movement();
      }
      section.table(type.name, [&](Section& parameters) {
        Values values(parameters, declared_);
        behaviours_[at] = type.make(values);
      });
    }
  }

  void drop_movement() {
    for (std::size_t at = 0; at < behaviours_.size(); ++at) {
      if (sim::behaviour_types()[at].is_movement) behaviours_[at].reset();
    }
  }

  const Declarations& declared_;
  sim::BulletKind kind_;
  // The phase being read, before its behaviours have shaped it.
  Motion motion_;
  sim::Phase phase_;
  std::int32_t last_aimed_age_ = 0;
  std::vector<std::shared_ptr<const sim::Behaviour>> behaviours_{sim::behaviour_types().size()};
};

Handling read_handling(Section& section, const Declarations& declared) {
  Values values(section, declared);
  const auto ticks = [&](std::string_view key, double least, double fallback) {
    return static_cast<std::uint16_t>(
        values.time(key, {.least = least, .most = 60, .fallback = fallback}));
  };
  const auto needs = [&](std::string_view needed, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (section.has(key) && !section.has(needed))
        section.complain(key, fmt::format("this is for a weapon with a {}; set that too", needed));
    }
    return section.has(needed);
  };

  Handling handling{.charge_ticks = ticks("charge", 0, 0),
                    .recoil = values.speed("recoil", {.fallback = 0})};
  if (needs("magazine", {"reload", "reload_button", "reserve"})) {
    const std::vector<std::string>& buttons = declared.buttons.all;
    const auto usual = std::ranges::find(buttons, "reload");
    handling.magazine = values.health("magazine", 1);
    handling.reload_ticks = ticks("reload", sim::instant, 1);
    handling.reload_button = values.button(
        "reload_button",
        static_cast<Buttons>(usual != buttons.end() ? 1U << (usual - buttons.begin()) : 0));
    if (section.has("reserve")) handling.reserve = values.health("reserve", 0);
  }
  if (needs("switch_button", {"switch_time"})) {
    handling.switch_button = values.button("switch_button", 0);
    handling.switch_ticks = ticks("switch_time", 0, 0);
  }
  return handling;
}

Weapon read_weapon(const std::string& name, Section& section, const Declarations& declared) {
  constexpr auto at_cap = std::to_array<std::string_view>({"refuse", "retire_oldest"});
  Values values(section, declared);
  const double rate =
      section.number("shots_per_second", {.least = 0.001, .most = 1000}).value_or(1);
  return {.name = name,
          .pattern = values.pattern(),
          .rate = {.shots = static_cast<std::int32_t>(std::lround(rate * fire_rate_scale)),
                   .ticks = declared.tick_rate.value_or(1) * fire_rate_scale},
          .button = values.button("button", fire_button),
          .retires_oldest = values.word("at_cap", at_cap) == 1,
          .slot = values.count("slot", {.most = UINT8_MAX, .fallback = 0}),
          .handling = read_handling(section, declared),
          .data = read_data(section)};
}

}  // namespace

void read_weapon_kinds(Section& root, const Declarations& declared, ScriptReader& scripts,
                       sim::Game& game) {
  root.entries("bullets", declared.bullets, [&](const std::string& name, Section& bullet) {
    sim::BulletKind& kind = game.bullets.emplace_back(BulletReader(declared).read(name, bullet));
    kind.script = scripts.read_kind(bullet);
    kind.data = read_data(bullet);
    if (bullet.has("script") || bullet.has("max") || bullet.has("prewarm"))
      kind.kind_pool = read_room_pool(bullet, sim::max_kind_size, sim::max_kind_size);
  });
  root.entries("weapons", declared.weapons, [&](const std::string& name, Section& weapon) {
    game.weapons.push_back(read_weapon(name, weapon, declared));
  });
  root.entries("effects", declared.effects, [&](const std::string& name, Section& effect) {
    Values values(effect, declared);
    game.effects.push_back({name, values.modifiers(), values.long_time("duration", sim::instant)});
  });
}

}  // namespace volley::content
