// Writes bullets into MultiMeshes, as transforms of a quad of size 1.
#pragma once

#include <memory>
#include <vector>

#include "client_stub/c_api/bullet_columns.hpp"
#include "client_stub/godot/extension/variant.hpp"

namespace volley::godot {

class BulletMeshes {
 public:
  /// `meshes` has two for each kind: one for harmless bullets, then one for hostile ones.
  /// Returns how many bullets there are.
  std::size_t fill(const volley_client& client, const Variant& meshes);

 private:
  struct Bullets;
  struct Layer {
    std::unique_ptr<Floats> buffer = std::make_unique<Floats>();
    std::int64_t capacity = 0;
    std::int64_t count = 0;
    float* floats = nullptr;
  };

  /// False if a layer is missing or too small.
  [[nodiscard]] bool try_writing(const Bullets& bullets);
  void grow_for(const Bullets& bullets);

  client::c_api::BulletColumns columns_;
  std::vector<std::uint32_t> scratch_;
  std::vector<Layer> layers_;
  Name resize_{"resize"};
  Name set_buffer_{"set_buffer"};
  Name get_instance_count_{"get_instance_count"};
  Name set_instance_count_{"set_instance_count"};
  Name set_visible_instance_count_{"set_visible_instance_count"};
};

}  // namespace volley::godot
