// Writes bullets into MultiMeshes, as transforms of a quad of size 1.
#pragma once

#include <deque>

#include "client_stub/c_api/volley.h"
#include "client_stub/godot/extension/variant.hpp"

namespace volley::godot {

class BulletMeshes {
 public:
  /// `meshes` has two for each kind: one for harmless bullets, then one for hostile ones.
  void fill(std::span<const volley_bullet> bullets, const Variant& meshes);

 private:
  struct Layer {
    Floats buffer;
    std::int64_t capacity = 0;
    std::int64_t count = 0;
    float* next = nullptr;
  };

  void grow(Layer& layer) const;

  std::deque<Layer> layers_;
  Name resize_{"resize"};
  Name set_buffer_{"set_buffer"};
  Name get_instance_count_{"get_instance_count"};
  Name set_instance_count_{"set_instance_count"};
  Name set_visible_instance_count_{"set_visible_instance_count"};
};

}  // namespace volley::godot
