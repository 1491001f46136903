#include "client_stub/godot/extension/bullet_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace volley::godot {
namespace {

constexpr std::int64_t floats_per_instance = 8;

std::size_t layer_of(const volley_bullet& bullet) {
  return 2 * std::size_t{bullet.kind} + ((bullet.flags & VOLLEY_HOSTILE) != 0 ? 1 : 0);
}

float* write_transform(const volley_bullet& bullet, float* to) {
  float along = 2 * bullet.radius;
  float across = along;
  float ahead = 0;
  if (bullet.movement == VOLLEY_MOVEMENT_ORBIT) {
    along += bullet.length;
    ahead = -bullet.length / 2;
  } else if (bullet.movement == VOLLEY_MOVEMENT_CONE) {
    along = bullet.length;
    across = 2 * bullet.length * std::sin(std::min(bullet.arc, std::numbers::pi_v<float>) / 2);
    ahead = bullet.length / 2;
  }
  const float cosine = std::cos(bullet.angle);
  const float sine = std::sin(bullet.angle);
  const std::array<float, floats_per_instance> rows{
      cosine * along, -sine * across,  0, bullet.x + cosine * ahead,
      sine * along,   cosine * across, 0, bullet.y + sine * ahead - bullet.height};
  return std::ranges::copy(rows, to).out;
}

}  // namespace

void BulletMeshes::grow(Layer& layer) const {
  // Godot uploads the whole buffer, so it gets little to spare.
  layer.capacity = layer.count + layer.count / 4 + 16;
  Variant array = Variant::empty(Type::float_array);
  array.call(resize_, layer.capacity * floats_per_instance);
  array.read(Type::float_array, &layer.buffer);
}

void BulletMeshes::fill(std::span<const volley_bullet> bullets, const Variant& meshes) {
  for (Layer& layer : layers_) layer.count = 0;
  for (const volley_bullet& bullet : bullets) {
    const std::size_t at = layer_of(bullet);
    if (at >= layers_.size()) layers_.resize(at + 1);
    ++layers_[at].count;
  }
  for (Layer& layer : layers_) {
    if (layer.count > layer.capacity) grow(layer);
    if (layer.count > 0) layer.next = engine.packed_float32_array_operator_index(&layer.buffer, 0);
  }
  for (const volley_bullet& bullet : bullets) {
    Layer& layer = layers_[layer_of(bullet)];
    layer.next = write_transform(bullet, layer.next);
  }

  for (std::int64_t at = 0; const Layer& layer : layers_) {
    Variant mesh = meshes.at(at++);
    if (layer.count > 0) {
      if (mesh.call(get_instance_count_).integer() != layer.capacity) {
        mesh.call(set_visible_instance_count_, 0);
        mesh.call(set_instance_count_, layer.capacity);
      }
      mesh.call(set_buffer_, layer.buffer);
    }
    mesh.call(set_visible_instance_count_, layer.count);
  }
}

}  // namespace volley::godot
