// Where a room's bullets, enemies and pickups are, for the scripts' queries.
#pragma once

#include "server/sim/world.hpp"

namespace volley::script {

/// Bullets and entities have a grid each, which the first query after they have moved fills.
class ThingIndex {
 public:
  // See `sim::LifeObserver` for these three.
  void note_placed(const sim::ThingRef& thing, Vec position);
  void note_bullets_moved() { bullets_.is_filled = false; }
  void note_entities_moved() { entities_.is_filled = false; }

  // These two visit every `ThingRef` of that sort whose body may touch the circle. Among them are
  // some that have ended or are elsewhere, and some more than once. No player is among them.
  template <class Visit>
  void for_each_bullet_near(const sim::World& world, Vec centre, Fixed radius, Visit visit) {
    if (!bullets_.is_filled) fill_bullets(world);
    bullets_.for_each_near(centre, radius, visit);
  }
  template <class Visit>
  void for_each_entity_near(const sim::World& world, Vec centre, Fixed radius, Visit visit) {
    if (!entities_.is_filled) fill_entities(world);
    entities_.for_each_near(centre, radius, visit);
  }

 private:
  struct Layer {
    /// Empties the layer, to be filled with things no larger than that.
    void start(const Arena& arena, Fixed radius);
    void add(const sim::ThingRef& thing, Vec position);

    template <class Visit>
    void for_each_near(Vec centre, Fixed radius, Visit visit) const {
      const Box area = Box::around(centre, centre, radius + largest_radius);
      grid->visit_until(grid->layout().cells_in(area), [&](sim::Grid::Index index) {
        if (area.holds(positions[index])) visit(things[index]);
        return false;
      });
    }

    std::unique_ptr<sim::Grid> grid;  // Null until the first query.
    std::vector<sim::ThingRef> things;
    std::vector<Vec> positions;  // Where each was added, which rules most out without a look-up.
    Fixed largest_radius;
    bool is_filled = false;
  };

  void fill_bullets(const sim::World& world);
  void fill_entities(const sim::World& world);

  Layer bullets_;
  Layer entities_;
};

}  // namespace volley::script
