// The living entities of one kind, stored as columns: some that all kinds have, and those that the
// kind's parts add.
#pragma once

#include <cassert>

#include "server/pool/struct_pool.hpp"
#include "server/sim/entities/column.hpp"
#include "server/sim/entities/entity_ref.hpp"
#include "server/sim/iterations.hpp"

namespace volley::sim {

class Entity;

/// What an entity is given as it spawns.
struct Identity {
  EntityId id;
  Allegiance allegiance;
  std::optional<Seat> seat;  // Only for a player.
};

class EntityPool : private pool::StructPool<Identity> {
 public:
  /// The last three must outlive it.
  EntityPool(KindIndex index, const EntityKind& kind, pool::Group& group, Iterations& iterations);

  using StructPool::caps;
  using StructPool::handle_at;
  using StructPool::is_at;
  using StructPool::peak;
  using StructPool::reading;
  using StructPool::refuse;
  using StructPool::set_both_caps;
  using StructPool::size;
  using StructPool::stats;

  [[nodiscard]] KindIndex kind_index() const { return kind_index_; }
  [[nodiscard]] const EntityKind& kind() const { return kind_; }

  /// Starts a life, with every column at its default. Null if the pool refuses, which it counts.
  Entity take(const Identity& identity);
  /// Ends a life, and moves the last row into its place.
  void release(Entity entity);
  void prewarm(std::uint32_t total);

  /// Null once the life has ended. `last_seen` is a hint that saves a look-up.
  [[nodiscard]] Entity find(pool::Handle handle, pool::Row last_seen = pool::Slot::not_active);
  /// For a life that has not ended.
  [[nodiscard]] Entity at(pool::Handle handle);
  [[nodiscard]] Entity operator[](pool::Row row);
  /// Visits each `Entity`. `visit` must not spawn or release any of this kind.
  template <class Visit>
  void for_each(Visit visit);

  /// Call before the first take.
  template <class Cell>
  void add_column(std::size_t cells_per_row = 1) {
    auto& column = added_.at(column_index<Cell>);
    column = std::make_unique<ColumnOf<Cell>>(cells_per_row);
    column->resize(rows_);
    columns_.push_back(column.get());
  }

  /// Null if the kind has no such column.
  template <class Cell>
  [[nodiscard]] ColumnOf<Cell>* find_column() {
    return static_cast<ColumnOf<Cell>*>(added_[column_index<Cell>].get());
  }

  // Whole columns, for the loops over a crowd. Each is valid until the next take or release.
  [[nodiscard]] std::span<Vec> positions() { return {positions_.data(), size()}; }
  [[nodiscard]] std::span<Vec> velocities() { return {velocities_.data(), size()}; }
  [[nodiscard]] std::span<Angle> aims() { return {aims_.data(), size()}; }
  [[nodiscard]] std::span<Health> healths() { return {healths_.data(), size()}; }
  /// For a part that the kind must have.
  template <class State>
  [[nodiscard]] std::span<State> states() {
    return {find_column<State>()->data(), size()};
  }

  [[nodiscard]] std::span<AnyColumn* const> columns() const { return columns_; }
  void add_to(Hasher& hasher) const;

  /// What any of its entities has ever had. While none has, the passes leave those columns unread.
  struct {
    bool speed_modifier = false;
    bool weapon = false;
    bool set_course = false;
  } has_had;

 private:
  friend Entity;

  static constexpr std::size_t max_column_types = 32;

  void fit_columns();

  const EntityKind& kind_;
  KindIndex kind_index_;
  pool::Row rows_ = 0;  // In each column.
  Iterations& iterations_;
  Column<Vec> positions_;
  Column<Vec> velocities_;
  Column<Angle> aims_;
  Column<Health> healths_;
  std::array<std::unique_ptr<AnyColumn>, max_column_types> added_;  // By `column_index`.
  std::vector<AnyColumn*> columns_{&positions_, &velocities_, &aims_, &healths_};
};

/// By `KindIndex`.
using EntityPools = std::vector<std::unique_ptr<EntityPool>>;

/// One row of a pool, or null. It is valid until that pool's next release, so across a call to the
/// rules keep its `ref()` instead.
class Entity {
 public:
  Entity() = default;
  Entity(EntityPool& pool, pool::Row row) : pool_(&pool), row_(row) {}

  explicit operator bool() const { return pool_ != nullptr; }

  [[nodiscard]] EntityPool& pool() const { return *pool_; }
  [[nodiscard]] pool::Row row() const { return row_; }
  [[nodiscard]] const EntityKind& kind() const { return pool_->kind_; }
  [[nodiscard]] pool::Handle handle() const { return pool_->handle_at(row_); }
  [[nodiscard]] EntityRef ref() const { return {handle(), pool_->kind_index_, identity().seat}; }

  [[nodiscard]] EntityId id() const { return identity().id; }
  [[nodiscard]] std::optional<Seat> seat() const { return identity().seat; }
  [[nodiscard]] Allegiance& allegiance() const { return identity().allegiance; }
  [[nodiscard]] Vec& position() const { return pool_->positions_[row_]; }
  /// The last tick's change of position.
  [[nodiscard]] Vec& velocity() const { return pool_->velocities_[row_]; }
  [[nodiscard]] Angle& aim() const { return pool_->aims_[row_]; }
  [[nodiscard]] Health& health() const { return pool_->healths_[row_]; }
  /// One that cannot be hit is alive for as long as it exists.
  [[nodiscard]] bool alive() const { return health() > 0 || !kind().is_target(); }

  /// The state of one of its parts, or null if its kind lacks that part.
  template <class State>
  [[nodiscard]] State* find() const {
    Column<State>* column = pool_->find_column<State>();
    return column != nullptr ? &(*column)[row_] : nullptr;
  }

  /// The same for a part that its kind must have.
  template <class State>
  [[nodiscard]] State& get() const {
    Column<State>* column = pool_->find_column<State>();
    assert(column != nullptr);
    return (*column)[row_];
  }

 private:
  [[nodiscard]] Identity& identity() const { return pool_->StructPool::operator[](row_); }

  EntityPool* pool_ = nullptr;
  pool::Row row_ = 0;
};

inline Entity EntityPool::find(pool::Handle handle, pool::Row last_seen) {
  const std::optional<pool::Row> row = StructPool::find(handle, last_seen);
  return row ? Entity(*this, *row) : Entity();
}

inline Entity EntityPool::at(pool::Handle handle) {
  const std::optional<pool::Row> row = StructPool::find(handle);
  assert(row);
  return {*this, *row};
}

inline Entity EntityPool::operator[](pool::Row row) { return {*this, row}; }

template <class Visit>
void EntityPool::for_each(Visit visit) {
  const Iterations::Scope scope(iterations_);
  for (pool::Row row = 0, count = size(); row < count; ++row) visit(Entity(*this, row));
}

}  // namespace volley::sim
