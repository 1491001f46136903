// What a game's definitions say of its scripts. The simulation only carries them.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace volley::sim {

/// A game file's value for one of a script's properties.
struct Property {
  using Value = std::variant<std::int64_t, double, bool, std::string>;

  std::string name;
  Value value;
  std::string where;  // File, line and key, for a message.
};

/// The script of one kind of bullet or entity.
struct Scripting {
  std::string file;  // Empty if the kind has no script.
  std::vector<Property> properties;
  std::vector<std::string>
      field_keys;  // Where each of the kind's fields is declared, as in `Property`.
  /// Whether a thing that would leave the arena is released. If not, it stops at the edge.
  bool is_released_outside = true;
};

}  // namespace volley::sim
