#include "server/sim/behaviours/table.hpp"

#include "server/sim/behaviours/accelerate.hpp"
#include "server/sim/behaviours/beam.hpp"
#include "server/sim/behaviours/blast.hpp"
#include "server/sim/behaviours/bounce.hpp"
#include "server/sim/behaviours/burst.hpp"
#include "server/sim/behaviours/chain.hpp"
#include "server/sim/behaviours/cone.hpp"
#include "server/sim/behaviours/curve.hpp"
#include "server/sim/behaviours/effect.hpp"
#include "server/sim/behaviours/homing.hpp"
#include "server/sim/behaviours/knockback.hpp"
#include "server/sim/behaviours/lob.hpp"
#include "server/sim/behaviours/orbit.hpp"
#include "server/sim/behaviours/periodic.hpp"
#include "server/sim/behaviours/pierce.hpp"
#include "server/sim/behaviours/proximity.hpp"
#include "server/sim/behaviours/pull.hpp"
#include "server/sim/behaviours/returning.hpp"
#include "server/sim/behaviours/split.hpp"
#include "server/sim/behaviours/tracking.hpp"
#include "server/sim/behaviours/wave.hpp"
#include "server/sim/behaviours/zone.hpp"

namespace volley::sim {
namespace {

template <class Type>
std::shared_ptr<const Behaviour> make(Parameters& read) {
  return std::make_shared<Type>(read);
}

constexpr bool a_movement = true;
constexpr bool a_rule = false;

constexpr auto table = std::to_array<BehaviourType>({
    {"accelerate", a_movement, make<behaviours::Accelerate>},
    {"wave", a_movement, make<behaviours::Wave>},
    {"curve", a_movement, make<behaviours::Curve>},
    {"lob", a_movement, make<behaviours::Lob>},
    {"homing", a_movement, make<behaviours::Homing>},
    {"tracking", a_movement, make<behaviours::Tracking>},
    {"returning", a_movement, make<behaviours::Returning>},
    {"orbit", a_movement, make<behaviours::Orbit>},
    {"cone", a_movement, make<behaviours::Cone>},
    {"beam", a_movement, make<behaviours::Beam>},
    {"bounce", a_rule, make<behaviours::Bounce>},
    {"pierce", a_rule, make<behaviours::Pierce>},
    {"zone", a_rule, make<behaviours::Zone>},
    {"pull", a_rule, make<behaviours::Pull>},
    {"effect", a_rule, make<behaviours::Effect>},
    {"knockback", a_rule, make<behaviours::Knockback>},
    {"chain", a_rule, make<behaviours::Chain>},
    {"blast", a_rule, make<behaviours::Blast>},
    {"periodic", a_rule, make<behaviours::Periodic>},
    {"burst", a_rule, make<behaviours::Burst>},
    {"split", a_rule, make<behaviours::Split>},
    {"proximity", a_rule, make<behaviours::Proximity>},
});

}  // namespace

std::span<const BehaviourType> behaviour_types() { return table; }

}  // namespace volley::sim
