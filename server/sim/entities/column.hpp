// One column of an entity pool: an array with a cell, or a few, for each of the pool's rows.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "server/sim/hasher.hpp"

namespace volley::sim {

/// What a pool does to each of its columns, whatever their types.
class AnyColumn {
 public:
  using VisitBytes = std::function<void(std::span<std::byte>)>;

  virtual ~AnyColumn() = default;

  virtual void resize(pool::Row rows) = 0;
  /// Gives the row its default value, for a new life.
  virtual void reset(pool::Row row) = 0;
  virtual void copy(pool::Row from, pool::Row to) = 0;
  virtual void hash(Hasher& hasher, pool::Row rows) const = 0;
  virtual void for_each_cell(pool::Row row, const VisitBytes& visit) = 0;
};

template <class Cell>
class Column final : public AnyColumn {
 public:
  explicit Column(std::size_t cells_per_row = 1) : width_(cells_per_row) {}

  /// For a column with one cell a row. The reference lasts until the pool's next take or release.
  [[nodiscard]] Cell& operator[](pool::Row row) { return cells_[row]; }
  [[nodiscard]] Cell* data() { return cells_.data(); }
  [[nodiscard]] std::span<Cell> cells_of(pool::Row row) { return {&cells_[row * width_], width_}; }

  void resize(pool::Row rows) override { cells_.resize(rows * width_); }
  void reset(pool::Row row) override { std::ranges::fill(cells_of(row), Cell{}); }
  void copy(pool::Row from, pool::Row to) override {
    std::ranges::copy(cells_of(from), cells_of(to).begin());
  }
  void hash(Hasher& hasher, pool::Row rows) const override {
    hasher.add(std::span(cells_).first(rows * width_));
  }
  void for_each_cell(pool::Row row, const VisitBytes& visit) override {
    visit(std::as_writable_bytes(cells_of(row)));
  }

 private:
  std::vector<Cell> cells_;
  std::size_t width_;
};

/// A type of cell may name a `Storage` of its own.
template <class Cell>
struct StorageOf : std::type_identity<Column<Cell>> {};
template <class Cell>
  requires requires { typename Cell::Storage; }
struct StorageOf<Cell> : std::type_identity<typename Cell::Storage> {};
template <class Cell>
using ColumnOf = typename StorageOf<Cell>::type;

[[nodiscard]] inline std::size_t next_column_index() noexcept {
  static std::size_t count = 0;
  return count++;
}

/// A small number for each type of cell, given out as the program starts, by which a pool finds
/// its column of that type.
template <class Cell>
inline const std::size_t column_index = next_column_index();

}  // namespace volley::sim
