// The objects of a level's map, which the simulation only carries for the scripts, and the entities
// that they place.
#pragma once

#include "server/sim/definitions/entity_kind.hpp"

namespace volley::sim {

/// Lengths are in units.
struct MapObject {
  struct Point {
    double x = 0;
    double y = 0;
  };

  std::int64_t id = 0;
  std::string name;
  std::string class_name;
  std::string layer;
  Point centre;  // Of the upright box around it.
  Point size;    // Of that box.
  double rotation = 0;
  std::vector<Point> points;  // Of a polygon or a polyline.
  std::vector<Property> properties;
};

/// An entity that a level starts with.
struct Placement {
  KindIndex kind = 0;
  Vec position;
  std::uint32_t object = 0;        // An index into the level's objects.
  std::vector<FieldValue> fields;  // One for each of its kind's.
  std::optional<Allegiance> team;
};

}  // namespace volley::sim
