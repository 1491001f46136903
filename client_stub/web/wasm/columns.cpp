// What src/columns.ts calls besides volley.h. An instance of the module has one client.
#include "client_stub/c_api/bullet_columns.hpp"
#include "client_stub/c_api/handle.hpp"

namespace {

volley::client::c_api::BulletColumns& bullets() {
  static volley::client::c_api::BulletColumns columns;
  return columns;
}

}  // namespace

extern "C" {

VOLLEY_API std::size_t update_bullets(const volley_client* client) {
  return bullets().update(client->connection ? client->connection->session().client() : nullptr);
}

VOLLEY_API const std::uint32_t* bullet_words(std::size_t word, std::uint32_t* scratch) {
  return bullets().column(word, scratch);
}

/// Copies one field of each item. Shifting its word left and then right leaves the field.
VOLLEY_API void copy_field(std::int32_t* to, const std::int32_t* from, std::size_t stride,
                           std::size_t count, int left, int right) {
  if (to == from && right == 0) return;
  for (std::size_t item = 0; item < count; ++item)
    to[item] = (from[item * stride] << left) >> right;
}
}
