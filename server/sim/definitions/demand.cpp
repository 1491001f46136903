#include "server/sim/definitions/demand.hpp"

#include <cmath>
#include <limits>

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim {
namespace {

// The ticks that a bullet's descendants live, all together.
class Descendants {
 public:
  explicit Descendants(const Game& game) : game_(game), known_(game.bullets.size(), unknown) {}

  // NOLINTNEXTLINE(misc-no-recursion): each kind is entered once.
  double ticks_of(BulletKindIndex index) {
    if (known_[index] != unknown) return known_[index];
    known_[index] =
        std::numeric_limits<double>::infinity();  // In case the kind is its own descendant.
    const BulletKind& kind = game_.bullets[index];
    double while_alive = 0;
    double at_death = 0;
    for (std::size_t phase = 0; phase < kind.phases.size(); ++phase) {
      const std::int32_t phase_ticks =
          kind.ballistics.end_of(phase) - kind.ballistics.phases[phase].from_age;
      for (const auto& behaviour : kind.phases[phase].behaviours) {
        const auto young = behaviour->sub_bullets(phase_ticks);
        if (!young || young->count == 0) continue;
        const double ticks = static_cast<double>(young->count) *
                             (game_.bullets[young->pattern->bullet].ballistics.lifetime_ticks +
                              ticks_of(young->pattern->bullet));
        if (young->at_death) {
          at_death = std::max(at_death, ticks);
        } else {
          while_alive += ticks;
        }
      }
    }
    return known_[index] = while_alive + at_death;
  }

 private:
  static constexpr double unknown = -1;

  const Game& game_;
  std::vector<double> known_;
};

}  // namespace

Demand demand_of(const Game& game, std::span<const WeaponIndex> weapons) {
  Descendants descendants(game);
  Demand demand;
  for (const WeaponIndex index : weapons) {
    const Weapon& weapon = game.weapons[index];
    const auto shots_in = [&](double ticks) {
      return ticks * weapon.rate.shots / weapon.rate.ticks;
    };
    const BulletKindIndex kind = weapon.pattern.bullet;
    const double fired =
        std::ceil(shots_in(game.bullets[kind].ballistics.lifetime_ticks)) * weapon.pattern.pellets;
    demand.fired += fired;
    demand.total +=
        fired + std::ceil(shots_in(descendants.ticks_of(kind)) * weapon.pattern.pellets);
  }
  return demand;
}

}  // namespace volley::sim
