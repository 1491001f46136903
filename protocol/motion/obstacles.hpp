// All that is in the way in one tick: the arena's walls and edges, and the blockers, which come and
// go. Server and client each keep one, and run the same tests on it.
#pragma once

#include <vector>

#include "protocol/motion/allegiance.hpp"
#include "protocol/motion/arena.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

struct Blocks {
  bool bodies = false;
  bool bullets = false;

  [[nodiscard]] bool any() const { return bodies || bullets; }

  friend bool operator==(Blocks, Blocks) = default;
};

/// The box of an entity that stops bodies, bullets or both.
struct Blocker {
  Box box;  // On the arena's lattice.
  EntityId id;
  Side side = neutral_side;  // Bullets of this side pass through.
  Blocks blocks;
  bool walks = false;  // Paths ignore those that do.

  [[nodiscard]] static Box box_at(const Arena& arena, Vec centre, Vec half) {
    const Vec rounded{arena.up_to_lattice(half.x), arena.up_to_lattice(half.y)};
    return {arena.snap(centre) - rounded, arena.snap(centre) + rounded};
  }
  [[nodiscard]] bool stops_bullets_of(Side other) const { return blocks.bullets && side != other; }

  friend bool operator==(const Blocker&, const Blocker&) = default;
};

/// Where a ray ends, and the blocker that ends it. The id is 0 for a wall or an edge.
struct Obstruction {
  Stop stop;
  EntityId blocker;
};

class Obstacles {
 public:
  /// Which blockers count, for bodies.
  enum class Counting : std::uint8_t { all, standing };

  /// The arena must outlive it. It allocates nothing until it has a blocker.
  explicit Obstacles(const Arena& arena) : arena_(&arena) {}

  [[nodiscard]] const Arena& arena() const { return *arena_; }
  /// Among them are removed ones, which block nothing.
  [[nodiscard]] std::span<const Blocker> blockers() const { return blockers_; }
  [[nodiscard]] bool has_blockers() const { return blockers_.size() > removed_; }

  /// Makes room for that many more, of that half size.
  void reserve(std::size_t count, Vec half);
  void add(const Blocker& blocker);
  void remove(const Blocker& blocker);
  void clear();

  /// Visits the blockers that overlap the area, some of them more than once.
  template <class Visit>
  void for_each_blocker_in(const Box& area, Visit visit) const {
    if (!has_blockers()) return;
    layout_.for_each_cell(layout_.cells_in(area), [&](std::int32_t cell, auto... /*place*/) {
      for (Link next = heads_[cell]; next != no_link; next = entries_[next - 1].next) {
        const Blocker& blocker = blockers_[entries_[next - 1].blocker];
        if (blocker.blocks.any() && blocker.box.overlaps(area)) visit(blocker);
      }
    });
  }

  // For bodies.

  /// Visits each box in the area that stops a body, some of them more than once.
  template <class Visit>
  void for_each_box_in(const Box& area, Visit visit, Counting counting = Counting::all) const {
    arena_->for_each_wall_in(area, visit);
    arena_->for_each_low_wall_in(area, visit);
    for_each_blocker_in(area, [&](const Blocker& blocker) {
      if (blocker.blocks.bodies && (counting == Counting::all || !blocker.walks))
        visit(blocker.box);
    });
  }
  /// Whether all of the area is inside the arena, and free for a body.
  [[nodiscard]] bool has_room(const Box& area, Counting counting = Counting::all) const;
  /// Whether a body can walk straight from one point to the other, if those that walk make way.
  [[nodiscard]] bool is_walkable(Vec from, Vec to, Fixed radius) const;
  /// Returns a body's position after the step, sliding along whatever it meets. What the body
  /// overlaps already does not stop it.
  [[nodiscard]] Vec slide(Vec from, Vec step, Fixed radius) const;

  /// Returns where the blockers that overlap a body push it: the shortest way out that
  /// nothing else stops. `own` is the body's own blocker.
  [[nodiscard]] Vec pushed_out(Vec position, Fixed radius, EntityId own) const;

  // For bullets and sight.

  /// Returns the first blocker on the segment for which `stops(blocker)` is true, or `nullopt`.
  template <class Stops>
  [[nodiscard]] std::optional<Obstruction> cast_at_blockers(Vec from, Vec to, Stops stops) const {
    const Blocker* first = nullptr;
    Fraction least;
    for_each_blocker_in(Box::around(from, to), [&](const Blocker& blocker) {
      const auto entry = stops(blocker) ? entry_into(blocker.box, from, to - from) : std::nullopt;
      if (!entry) return;
      if (first != nullptr && (least < *entry || (!(*entry < least) && first->id < blocker.id)))
        return;
      first = &blocker;
      least = *entry;
    });
    if (first == nullptr) return std::nullopt;
    return Obstruction{
        stop_at(least, from, to - from, [&](Vec at) { return first->box.holds(at); }), first->id};
  }
  /// Returns the first wall, edge or blocker that would stop a bullet of that side, or `nullopt`.
  [[nodiscard]] std::optional<Obstruction> cast(Vec from, Vec to, Side side) const;
  /// Like `Arena::can_see`, with the blockers too. One that holds either point hides nothing.
  [[nodiscard]] bool can_see(Vec from, Vec to, Side side) const {
    return arena_->can_see(from, to) && (!has_blockers() || !is_hidden(from, to, side));
  }

 private:
  using Link = std::uint32_t;  // An index into `entries_`, plus one.
  static constexpr Link no_link = 0;

  struct Entry {
    std::uint32_t blocker = 0;
    Link next = no_link;
  };

  void lay_out();
  void link(std::uint32_t index);
  [[nodiscard]] bool is_hidden(Vec from, Vec to, Side side) const;

  const Arena* arena_;
  std::vector<Blocker> blockers_;
  std::size_t removed_ = 0;
  CellLayout layout_;
  std::vector<Link> heads_;  // By cell.
  std::vector<Entry> entries_;
};

}  // namespace volley
