// Dead reckoning of bullets. Clients work most flights out from the launch and the plan alone. For
// the others this keeps the latest course that they are sent, corrects it for bullets that are
// steered in every tick, and decides which deaths they cannot foresee.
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
  using Revised = std::vector<sim::BulletRef>;

  /// `tolerance` is how far off the clients' copy of a steered bullet may be.
  explicit BulletReckoning(Fixed tolerance) : tolerance_(tolerance) {}

  /// Call whenever the world has gained a pool.
  void reserve_for(const sim::World& world);

  /// Call after each tick. Appends the bullets that have a new record, and the unforeseen deaths.
  void update(const sim::World& world, Revised& revised, std::vector<UnforeseenDeath>& deaths);
  /// Call before each snapshot. Only the compact form can hold a plan, or a correction that turns.
  void set_form(const sim::World& world, wire::Form form, Revised& revised);

  /// Returns the bullet's launch, or its latest revision.
  [[nodiscard]] Record record_of(sim::BulletRef bullet, const sim::BulletLife& life) const {
    const Belief* belief =
        life.state != nullptr ? beliefs_.find(bullet.pool, bullet.handle) : nullptr;
    if (belief == nullptr || !belief->is_revised) return record_of(life.launch);
    return wire::Revision{life.launch.id, belief->course, life.launch.kind, life.launch.seat};
  }
  /// In the plain form, only a revision has a speed.
  [[nodiscard]] Record record_of(const Launch& launch) const {
    if (!launch.speed.is_set() || form_ == wire::Form::compact) return launch;
    const Course course{.tick = launch.tick,
                        .origin = launch.origin,
                        .speed = launch.speed.value_or({}),
                        .angle = launch.angle};
    return wire::Revision{launch.id, course, launch.kind, launch.seat};
  }

  [[nodiscard]] bool needs_compact_form() const { return needs_compact_form_; }
  /// The most that a pattern or a plan has given any bullet, and 0 only if none has had either.
  [[nodiscard]] Fixed top_own_speed() const { return top_own_speed_; }

 private:
  /// Guesses how a heading goes on turning, from its last two changes.
  struct Turning {
    Tick tick;
    Angle heading;
    std::int16_t last = 0;
    std::int16_t steady = 0;

    void note(Tick now, Angle new_heading);
  };

  struct alignas(pool::cache_line_bytes) Belief {
    std::uint32_t generation = 0;
    // These four are for a steered bullet: where clients take it to be, as of `stretch_tick`.
    Stretch stretch;
    Tick stretch_tick;
    std::optional<Tick> followed_leg;  // When the bullet's own leg began.
    Turning turning;

    bool is_revised = false;  // Otherwise its launch says it all, and `course` is not set.
    bool is_exact = true;
    Tick latest_end;  // Of all the courses that were revised.
    Course course;
    Course scripted_course;  // The last that a script has steered it on.
  };

  /// Returns the tick until which a client may believe it alive, or nullopt if all foresee its end.
  [[nodiscard]] std::optional<Tick> believed_end(const sim::BulletDied& died) const;
  void prefetch(sim::BulletRef bullet) const {
    if (const Belief* belief = beliefs_.slot(bullet.pool, bullet.handle)) pool::prefetch(belief, 1);
  }
  /// Returns whether the bullet must be sent again, now that the form has changed.
  bool take_form(const sim::World& world, sim::PoolIndex pool, sim::BulletRow row);
  void note_own_speeds(const sim::World& world, Revised& revised);
  void take_change(const sim::World& world, const sim::CourseChanged& change, Revised& revised);
  /// Gives an exact course to each bullet that a script has ceased to steer.
  void settle_scripted(const sim::World& world, Revised& revised);
  void follow(const sim::World& world, const sim::BulletSteered& move, Revised& revised);

  /// Whether the clients' copy, which flies `course`, is within the tolerance of the position.
  [[nodiscard]] bool is_near(const sim::World& world, Belief& belief, BulletKindIndex kind,
                             const Course& course, Vec position) const;
  /// Has clients go on from where the bullet is, turning as it has lately turned.
  void correct(const sim::World& world, Belief& belief, sim::BulletRow row) const;
  static void believe(const sim::World& world, Belief& belief, BulletKindIndex kind,
                      const Course& course);

  Fixed tolerance_;
  wire::Form form_ = wire::Form::plain;
  bool needs_compact_form_ = false;
  Fixed top_own_speed_;
  SlotMap<Belief> beliefs_;
  /// The bullets that a script steers in every tick, and whose beliefs are not exact.
  std::vector<sim::BulletRef> scripted_;
};

}  // namespace volley::replication
