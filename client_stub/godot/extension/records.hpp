// The C API's structs as dictionaries, whose keys are the names of their fields.
#pragma once

#include <unordered_map>

#include "client_stub/c_api/volley.h"
#include "client_stub/godot/extension/variant.hpp"

namespace volley::godot {

class Records {
 public:
  [[nodiscard]] Variant of(const volley_status& it);
  [[nodiscard]] Variant of(const volley_game& it);
  [[nodiscard]] Variant of(const volley_wall& it);
  [[nodiscard]] Variant of(const volley_kind& it);
  [[nodiscard]] Variant of(const volley_bullet& it);
  [[nodiscard]] Variant of(const volley_entity& it);
  [[nodiscard]] Variant of(const volley_player& it);
  [[nodiscard]] Variant of(const volley_weapon& it);
  [[nodiscard]] Variant of(const volley_value& it);
  [[nodiscard]] Variant of(const volley_event& it);

  template <class Item>
  [[nodiscard]] Variant of(std::span<const Item> items) {
    Variant array = Variant::empty(Type::array);
    for (const Item& item : items) array.call(push_back_, of(item));
    return array;
  }
  /// One dictionary, from each field's name to its value.
  [[nodiscard]] static Variant of(std::span<const volley_field> fields);

 private:
  [[nodiscard]] Variant record(std::initializer_list<std::pair<const char*, Variant>> fields);

  Name push_back_{"push_back"};
  /// By the literal's address, so that a frame makes no keys.
  std::unordered_map<const char*, Variant> keys_;
};

}  // namespace volley::godot
