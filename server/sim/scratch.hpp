// The lists that one pass of a tick fills and a later one works through. They keep their memory.
#pragma once

#include <tuple>

#include "server/sim/bullets/bullet_pool.hpp"
#include "server/sim/bullets/muzzle.hpp"
#include "server/sim/collision/targets.hpp"

namespace volley::sim {

/// A bullet touched a target in this tick. `apply_hits` decides whether that is a hit.
struct Contact {
  Moment moment = 0;
  LifeId id;
  const Target* target = nullptr;
  BulletRef bullet;
  Vec point;  // Where the bullet was.
};

/// A total order of contacts that does not depend on where anything is stored.
constexpr auto is_earlier = [](const Contact& a, const Contact& b) {
  return std::tie(a.moment, a.id, a.target->id) < std::tie(b.moment, b.id, b.target->id);
};

/// A bullet that moves with its owner, such as a sword or a cone, and ends with them.
struct Attachment {
  BulletRef bullet;
  EntityRef owner;
};

/// A bullet has something to do after this tick's hits: a timer, a bounce, a new phase or its end.
struct DeferredAction {
  BulletRef bullet;
  std::optional<Stop> stop;  // The wall, edge or blocker that it has reached.
  std::uint16_t phase_id = 0;
  bool is_spent = false;  // Its steering has ended it.
  bool is_at_blocker = false;
  std::uint32_t alerted = 0;  // A bit for each of its phase's watchers that wants to act.
  std::int32_t phase_age = 0;
};

/// A part has something to do for an entity, once the pass that found it is over.
struct EntityAction {
  const Part* part = nullptr;
  EntityRef entity;
  const Target* other = nullptr;  // Whom the entity touched, if the part needs that.
};

/// A weapon's shots of this tick, which the rules may yet change.
struct DueShots {
  Muzzle muzzle;
  WeaponIndex weapon = 0;
  int count = 0;
};

/// A target is inside a sensor's area.
struct SensorVisit {
  EntityId sensor_id;
  EntityId visitor_id;
  EntityRef sensor;
  EntityRef visitor;

  friend bool operator<(const SensorVisit& a, const SensorVisit& b) {
    return std::tie(a.sensor_id, a.visitor_id) < std::tie(b.sensor_id, b.visitor_id);
  }
};

struct Scratch {
  std::vector<std::uint32_t> group_ends;  // By phase id, for sorting the narrow phase's work.
  std::vector<Contact> contacts;
  std::vector<DeferredAction> deferred_actions;
  std::vector<Attachment> attached;
  std::size_t unordered_attached = 0;  // The first so many are in the narrow phase's order.
  std::vector<EntityAction> entity_actions;
  std::vector<const Target*> area_targets;
  std::vector<pool::Handle> chains;
  std::vector<DueShots> shots;
  std::vector<SensorVisit> visits;
};

}  // namespace volley::sim
