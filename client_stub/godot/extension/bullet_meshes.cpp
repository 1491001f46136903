#include "client_stub/godot/extension/bullet_meshes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "client_stub/c_api/handle.hpp"

namespace volley::godot {
namespace {

constexpr std::int64_t floats_per_instance = 8;

std::size_t layer_of(const volley_bullet& bullet) {
  return 2 * std::size_t{bullet.kind} + ((bullet.flags & VOLLEY_HOSTILE) != 0 ? 1 : 0);
}

struct Direction {
  float cosine;
  float sine;
};

constexpr int table_size = 256;
constexpr float table_step = 2 * std::numbers::pi_v<float> / table_size;

// Within 0.0003. The library's sine and cosine would cost more than all the rest of a bullet.
Direction direction_at(float angle) {
  static const auto table = []() noexcept {
    std::array<Direction, table_size> all{};
    for (float at = 0; Direction & entry : all) {
      entry = {std::cos(at * table_step), std::sin(at * table_step)};
      ++at;
    }
    return all;
  }();
  const auto steps = static_cast<int>(angle * (1 / table_step));
  const float rest = angle - static_cast<float>(steps) * table_step;
  const auto [cosine, sine] = table[steps & (table_size - 1)];
  return {cosine - sine * rest, sine + cosine * rest};
}

void write_transform(const volley_bullet& bullet, float* to) {
  float along = 2 * bullet.radius;
  float across = along;
  float ahead = 0;
  if (bullet.movement == VOLLEY_MOVEMENT_ORBIT) {
    along += bullet.length;
    ahead = -bullet.length / 2;
  } else if (bullet.movement == VOLLEY_MOVEMENT_CONE) {
    const float behind = bullet.length * std::max(-std::cos(bullet.arc / 2), 0.0F);
    along = bullet.length + behind;
    across = 2 * bullet.length * std::sin(std::min(bullet.arc, std::numbers::pi_v<float>) / 2);
    ahead = (bullet.length - behind) / 2;
  }
  const auto [cosine, sine] = direction_at(bullet.angle);
  const std::array<float, floats_per_instance> rows{
      cosine * along, -sine * across,  0, bullet.x + cosine * ahead,
      sine * along,   cosine * across, 0, bullet.y + sine * ahead - bullet.height};
  for (const float value : rows) *to++ = value;
}

}  // namespace

struct BulletMeshes::Bullets {
  static constexpr std::size_t words = sizeof(volley_bullet) / sizeof(std::uint32_t);

  // Once this is inlined, only the words that the caller uses are read.
  [[nodiscard]] volley_bullet operator[](std::size_t index) const {
    std::array<std::uint32_t, words> item{};
    for (std::size_t word = 0; word < words; ++word) item[word] = columns[word][index];
    return std::bit_cast<volley_bullet>(item);
  }

  std::size_t count = 0;
  std::array<const std::uint32_t*, words> columns{};
};

void BulletMeshes::grow_for(const Bullets& bullets) {
  std::vector<std::int64_t> counts;
  for (std::size_t index = 0; index < bullets.count; ++index) {
    const volley_bullet bullet = bullets[index];
    counts.resize(std::max(counts.size(), layer_of(bullet) + 1));
    ++counts[layer_of(bullet)];
  }
  layers_.resize(std::max(layers_.size(), counts.size()));
  for (std::size_t at = 0; at < counts.size(); ++at) {
    Layer& layer = layers_[at];
    if (counts[at] <= layer.capacity) continue;
    // Godot uploads the whole buffer, so it gets little to spare.
    layer.capacity = counts[at] + counts[at] / 4 + 16;
    Variant array = Variant::empty(Type::float_array);
    array.call(resize_, layer.capacity * floats_per_instance);
    array.read(Type::float_array, layer.buffer.get());
  }
}

bool BulletMeshes::try_writing(const Bullets& bullets) {
  for (Layer& layer : layers_) {
    layer.count = 0;
    if (layer.capacity > 0)
      layer.floats = engine.packed_float32_array_operator_index(layer.buffer.get(), 0);
  }
  const std::span layers(layers_);
  for (std::size_t index = 0; index < bullets.count; ++index) {
    const volley_bullet bullet = bullets[index];
    if (layer_of(bullet) >= layers.size()) return false;
    Layer& layer = layers[layer_of(bullet)];
    if (layer.count == layer.capacity) return false;
    write_transform(bullet, layer.floats + floats_per_instance * layer.count++);
  }
  return true;
}

std::size_t BulletMeshes::fill(const volley_client& client, const Variant& meshes) {
  Bullets bullets{
      columns_.update(client.connection ? client.connection->session().client() : nullptr)};
  scratch_.resize(Bullets::words * bullets.count);
  for (std::size_t word = 0; word < Bullets::words; ++word)
    bullets.columns[word] = columns_.column(word, scratch_.data() + word * bullets.count);
  while (!try_writing(bullets)) grow_for(bullets);
  for (std::int64_t at = 0; const Layer& layer : layers_) {
    Variant mesh = meshes.at(at++);
    if (layer.count > 0) {
      if (mesh.call(get_instance_count_).integer() != layer.capacity)
        mesh.call(set_instance_count_, layer.capacity);
      mesh.call(set_buffer_, *layer.buffer);
    }
    mesh.call(set_visible_instance_count_, layer.count);
  }
  return bullets.count;
}

}  // namespace volley::godot
