// Dead reckoning of bullets. Clients work most flights out from the launch alone. For the others
// this keeps the latest course that they are sent, corrects it for steered bullets, and decides
// which deaths they cannot foresee.
#pragma once

#include "server/replication/records.hpp"
#include "server/replication/slot_map.hpp"

namespace volley::replication {

/// A bullet's death that clients must be told of.
struct UnforeseenDeath {
  wire::Death death;
  sim::BulletRef bullet;
  Tick until;  // From this tick on, every client has dropped the bullet anyway.
};

class BulletReckoning {
 public:
  /// `tolerance` is how far off the clients' copy of a steered bullet may be.
  explicit BulletReckoning(Fixed tolerance) : tolerance_(tolerance) {}

  /// Call whenever the world has gained a pool.
  void reserve_for(const sim::World& world);

  /// Call after each tick. Appends the bullets that have a new record, and the unforeseen deaths.
  void update(const sim::World& world, std::vector<sim::BulletRef>& revised,
              std::vector<UnforeseenDeath>& deaths);

  /// Returns the bullet's launch, or its latest revision.
  [[nodiscard]] Record record_of(sim::BulletRef bullet, const sim::BulletLife& life) const {
    const Course* course = life.state != nullptr ? revision_of(bullet) : nullptr;
    if (course == nullptr) return life.launch;
    return wire::Revision{life.launch.id, *course, life.launch.kind, life.launch.seat};
  }

 private:
  struct Belief {
    std::uint32_t generation = 0;
    std::optional<Course> course;
    Vec velocity;  // Only of a correction.
  };

  /// Returns null if its launch still says it all.
  [[nodiscard]] const Course* revision_of(sim::BulletRef bullet) const {
    const Belief* belief = beliefs_.find(bullet.pool, bullet.handle);
    return belief != nullptr && belief->course ? &*belief->course : nullptr;
  }
  /// Returns the tick until which a client may believe it alive, or nullopt if all foresee its end.
  [[nodiscard]] std::optional<Tick> believed_end(const sim::World& world,
                                                 const sim::BulletDied& died) const;
  /// Whether its last correction still holds. That is so for most moves, and needs no look at the
  /// bullet.
  [[nodiscard]] bool is_on_corrected_course(const sim::World& world,
                                            const sim::BulletSteered& move) const;
  /// Returns true if the steered bullet was too far off, and has been given a new course.
  bool correct(const sim::World& world, const sim::BulletRef& bullet);

  Fixed tolerance_;
  SlotMap<Belief> beliefs_;
};

}  // namespace volley::replication
