// One column of an entity pool: an array with a cell, or a few, for each of the pool's rows.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "server/sim/hasher.hpp"

namespace volley::sim {

/// What a pool does to each of its columns, whatever their types.
class AnyColumn {
 public:
  virtual ~AnyColumn() = default;

  virtual void resize(pool::Row rows) = 0;
  /// Gives the row its default value, for a new life.
  virtual void reset(pool::Row row) = 0;
  virtual void copy(pool::Row from, pool::Row to) = 0;
  virtual void hash(Hasher& hasher, pool::Row rows) const = 0;
  [[nodiscard]] virtual std::span<std::byte> bytes_of(pool::Row row) = 0;
};

template <class Cell>
class Column final : public AnyColumn {
 public:
  explicit Column(std::size_t cells_per_row = 1) : width_(cells_per_row) {}

  /// For a column with one cell a row. The reference lasts until the pool's next take or release.
  [[nodiscard]] Cell& operator[](pool::Row row) { return cells_[row]; }
  [[nodiscard]] std::span<Cell> cells_of(pool::Row row) { return {&cells_[row * width_], width_}; }

  void resize(pool::Row rows) override { cells_.resize(rows * width_); }
  void reset(pool::Row row) override { std::ranges::fill(cells_of(row), Cell{}); }
  void copy(pool::Row from, pool::Row to) override {
    std::ranges::copy(cells_of(from), cells_of(to).begin());
  }
  void hash(Hasher& hasher, pool::Row rows) const override {
    hasher.add(std::span(cells_).first(rows * width_));
  }
  [[nodiscard]] std::span<std::byte> bytes_of(pool::Row row) override {
    return std::as_writable_bytes(cells_of(row));
  }

 private:
  std::vector<Cell> cells_;
  std::size_t width_;
};

[[nodiscard]] inline std::size_t next_column_index() noexcept {
  static std::size_t count = 0;
  return count++;
}

/// A small number for each type of cell, given out as the program starts, by which a pool finds
/// its column of that type.
template <class Cell>
inline const std::size_t column_index = next_column_index();

}  // namespace volley::sim
