#include "server/sim/entities/entity_pool.hpp"

namespace volley::sim {

EntityPool::EntityPool(KindIndex index, const EntityKind& kind, pool::Group& group,
                       Iterations& iterations)
    : StructPool(kind.pool, group), kind_(kind), kind_index_(index), iterations_(iterations) {
  fit_columns();
}

Entity EntityPool::take(const Identity& identity) {
  if (StructPool::take(pool::Cap::hard, identity).refusal) return {};
  fit_columns();
  for (AnyColumn* column : columns_) column->reset(size() - 1);
  return {*this, size() - 1};
}

void EntityPool::release(Entity entity) {
  if (const pool::Row last = size() - 1; entity.row() != last) {
    for (AnyColumn* column : columns_) column->copy(last, entity.row());
  }
  StructPool::release(cursor(entity.row()));
}

void EntityPool::prewarm(std::uint32_t total) {
  StructPool::prewarm(total);
  fit_columns();
}

// Parked slots have rows too, so that reusing one allocates nothing.
void EntityPool::fit_columns() {
  const auto slots = static_cast<pool::Row>(stats().active + stats().parked);
  if (slots <= rows_) return;
  rows_ = slots;
  for (AnyColumn* column : columns_) column->resize(rows_);
}

void EntityPool::add_to(Hasher& hasher) const {
  hasher.add(size(), caps().hard_cap());
  for (pool::Row row = 0; row < size(); ++row)
    hasher.add(handle_at(row), StructPool::operator[](row));
  for (const AnyColumn* column : columns_) column->hash(hasher, size());
}

}  // namespace volley::sim
